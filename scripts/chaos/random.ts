import { createHash } from "node:crypto";

/** A number from 0 up to 1 that depends on the seed and the labels alone, not on the order of events. */
export type Random = (...labels: unknown[]) => number;

export const seeded =
  (seed: string): Random =>
  (...labels) =>
    createHash("sha256")
      .update([seed, ...labels].join(" "))
      .digest()
      .readUInt32BE() /
    2 ** 32;
