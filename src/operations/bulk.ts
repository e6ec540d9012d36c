import { z } from "zod";
import { check } from "../values/errors.js";

/** For work on many rows, which can take minutes. */
export type BulkOptions<Progress> = {
  /** Only counts. */
  dryRun?: boolean;
  /** Called after each batch. */
  onProgress?(soFar: Progress): void;
  /** Stops it after the batch that is under way. */
  signal?: AbortSignal;
};

const schema = z
  .strictObject({ dryRun: z.boolean(), onProgress: z.unknown(), signal: z.unknown() })
  .partial();

/** A misspelt `dryRun` must not do the real thing. */
export function checkBulkOptions<Progress>(options: BulkOptions<Progress>): BulkOptions<Progress> {
  check(schema, options);
  return options;
}
