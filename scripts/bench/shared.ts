export const SECRET = "the secret of every tenant in the benchmark";

/** Milliseconds on a clock that all processes of the machine share. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;

/** What the receiver does depends on the path. */
export type Path =
  /** These answer at once, and only count. A number tells one tenant's endpoints apart. */
  | `/${number | ""}`
  | "/hang"
  /** Always answers 429. */
  | "/refuse"
  /** These note each arrival. The first answers at once, the next 500 to a first attempt. */
  | "/timed"
  | "/fail-once"
  /** These answer in 150 to 250 ms, and in 0.2 to 2 s. */
  | "/usual"
  | "/slow"
  /** A token bucket of so many a second, which answers the rest 429 with Retry-After. */
  | "/limit/1"
  | "/limit/5"
  /** Works on two at once, for 0.1 to 0.7 s each, which also makes 5 a second. */
  | "/limit/two-at-once"
  /** Never answers a job's first request, and answers its second. */
  | "/hang-once";

export type ReceiverReport = {
  /** These three are about the paths that only count. */
  distinct: number;
  first: number;
  last: number;
  badlySigned: number;
  refused: Partial<Record<Path, number>>;
  /** By job id, for the other paths, leaving out those that were refused. */
  arrivals: Record<string, number[]>;
};

export const percentile = (values: number[], fraction: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(fraction * values.length) - 1] ?? Number.NaN;

export const median = (values: number[]) => percentile(values, 0.5);
