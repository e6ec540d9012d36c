import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { emptyFolder, run } from "./project.js";

/** The last release, from which users upgrade. */
export const RELEASE = { version: "0.2.0", commit: "aa31fe4" };

/** Added to the release's version, so that its `User-Agent` differs from the checkout's even before a new number is set. */
export const RELEASE_MARK = "+released";

export type Release = Awaited<ReturnType<typeof buildRelease>>;

/** Takes the last release from git, and installs and builds it in a temporary folder. */
export async function buildRelease() {
  console.error(`building release ${RELEASE.version}`);
  const folder = emptyFolder();
  const archive = join(folder, "release.tar");
  run(fileURLToPath(new URL("../..", import.meta.url)), ["git", "archive", "-o", archive, RELEASE.commit]);
  run(folder, ["tar", "-xf", archive]);
  run(folder, ["npm", "pkg", "set", `version=${RELEASE.version}${RELEASE_MARK}`]);
  run(folder, ["npm", "run", "build"]);

  const load = (file: string) => import(pathToFileURL(join(folder, "dist", file)).href);
  // These types are the checkout's. The release lacks the members that were added since.
  const { createDocsfra }: typeof import("../../dist/index.js") = await load("index.js");
  const { migrate }: typeof import("../../dist/db/migrate.js") = await load("db/migrate.js");
  return { createDocsfra, migrate, cli: join(folder, "dist/cli/main.js") };
}
