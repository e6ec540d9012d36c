import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { DocsfraError, type Options } from "../index.js";
import { describeError } from "../telemetry/log.js";

export const DEFAULT_CONFIG = "docsfra.config.mjs";

/** Imports the options from the host's config module. A missing file is an error unless it is the default one. */
export async function loadConfig(given: string | undefined): Promise<Options> {
  const file = given ?? DEFAULT_CONFIG;
  const refuse = (cause: string) => new DocsfraError("invalid_setting", `${file}: ${cause}`);
  if (!existsSync(file)) {
    if (given === undefined) return {};
    throw refuse("there is no such file");
  }
  const module = await import(pathToFileURL(resolve(file)).href).catch((error) => {
    throw refuse(describeError(error));
  });
  const options: unknown = await module.default;
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw refuse("its default export must be the options of createDocsfra, as an object");
  }
  return options;
}
