/**
 * Calls `use` with a `require` rooted in the installed package, for files that a host's bundle does not contain. The
 * package is resolved at run time, from this file and then from the working directory, in a way that bundlers do not
 * follow. Returns undefined if it is in neither place.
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
