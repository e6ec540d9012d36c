export const SECRET = "the secret of every tenant in the benchmark";

/** Milliseconds on a clock that all processes of the machine share. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;

export type ReceiverReport = {
  /** These three are about the path `/`. */
  distinct: number;
  first: number;
  last: number;
  badlySigned: number;
  /** By job id, for the paths `/timed` and `/fail-once`. */
  arrivals: Record<string, number[]>;
};

export const percentile = (values: number[], fraction: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(fraction * values.length) - 1] ?? Number.NaN;

export const median = (values: number[]) => percentile(values, 0.5);
