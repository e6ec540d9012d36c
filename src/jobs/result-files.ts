// Converts the result that a host gives into the two files that we store.

import { DocsfraError } from "../values/errors.js";
import { toJson } from "../values/json.js";
import { storable } from "../values/text.js";

/** The size is limited because a result is held in memory while it is written. */
const MAX_RESULT_MIB = 64;

export type Files = { markdown: string; json: string };

export function filesOf(result: { markdown: string; json: unknown }): Files {
  return {
    markdown: limited("markdown", storable(result.markdown)),
    json: limited("json", toJson("result.json", result.json)),
  };
}

function limited(name: keyof Files, text: string): string {
  if (Buffer.byteLength(text) <= MAX_RESULT_MIB * 2 ** 20) return text;
  throw new DocsfraError("too_large", `result.${name}: must have at most ${MAX_RESULT_MIB} MiB`);
}
