import { z } from "zod";
import { check } from "../values/errors.js";

/** For work on many rows, which can take minutes. */
export type BulkOptions<Progress> = {
  /** Counts what would be done, and changes nothing. */
  dryRun?: boolean;
  /** Called after each batch. */
  onProgress?(soFar: Progress): void;
  /** Stops the work after the current batch. */
  signal?: AbortSignal;
};

const schema = z
  .strictObject({ dryRun: z.boolean(), onProgress: z.unknown(), signal: z.unknown() })
  .partial();

/** Refuses unknown options, because a misspelt `dryRun` would otherwise make real changes. */
export function checkBulkOptions<Progress>(options: BulkOptions<Progress>): BulkOptions<Progress> {
  check(schema, options);
  return options;
}
