export const SECRET = "the secret of every tenant in the benchmark";

/** Milliseconds on a clock that all processes of the machine share. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;

export const originAddress = (origin: number) => `127.0.${Math.floor(origin / 250)}.${(origin % 250) + 1}`;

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

/** Runs `work` for each number below `count`, `width` at a time. */
export async function inParallel(count: number, width: number, work: (index: number) => Promise<unknown>) {
  let next = 0;
  const lane = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: width }, lane));
}
