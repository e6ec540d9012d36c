/**
 * Gives `use` a `require` of the installed package, for what starts from a file, which a bundle does not hold.
 * We look for the package as we run, from this file and from the working directory, in a way that no bundler
 * tries to follow. The result is undefined if it is in neither place.
 */
export function inInstalledPackage<T>(use: (require: NodeJS.Require) => T): T | undefined {
  const { createRequire } = process.getBuiltinModule("node:module");
  for (const from of [import.meta.url, `${process.cwd()}/`].filter(Boolean)) {
    try {
      return use(createRequire(createRequire(from).resolve("docsfra/package.json")));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw error;
    }
  }
  return undefined;
}
