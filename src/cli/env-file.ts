import { existsSync, readFileSync } from "node:fs";
import { parse } from "dotenv";
import { DocsfraError } from "../values/errors.js";
import { variables } from "../values/settings.js";

/** Fills unset environment variables from `.env`. Throws if dotenv would misread one of our settings. */
export function loadEnvFile(path = ".env", env = process.env): void {
  if (!existsSync(path)) return;
  const text = readFileSync(path, "utf8");
  const refuse = (cause: string) => new DocsfraError("invalid_setting", `${path}: ${cause}`);
  if (text.includes("\0")) throw refuse("is not UTF-8; save it as UTF-8, not UTF-16");
  const values = parse(text);

  for (const [, name = "", rest = ""] of text.matchAll(/^\s*(?:export\s+|set\s+)?(\w+)(.*)$/gm)) {
    const variable = name.toUpperCase();
    if (!variables.includes(variable)) continue;
    const value = values[variable];
    if (value === undefined) throw refuse(`${variable}: write it as ${variable}=value`);
    if (/^\s*=\s*[^\s"'`#](?:[^#]*[^\s#])?#/.test(rest)) {
      throw refuse(`${variable}: has a #, which would start a comment; put the value in quotes`);
    }
    if (/^["'“”‘’]|["'“”‘’]$/.test(value) || /["']\s*,\s*["']/.test(value)) {
      throw refuse(`${variable}: has a stray quote; put one pair of straight quotes around the whole value`);
    }
  }
  // The file's DATABASE_DIRECT_URL belongs to the file's DATABASE_URL. If the environment names another database,
  // keeping it would send `migrate` and `reset` to the wrong one.
  if (env.DATABASE_URL && values.DATABASE_URL && env.DATABASE_URL !== values.DATABASE_URL)
    delete values.DATABASE_DIRECT_URL;
  for (const [name, value] of Object.entries(values)) env[name] ||= value;
}
