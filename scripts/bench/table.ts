// How a section of the benchmark runs its rounds and gives its rows.
import type { Rig } from "./rig.js";
import { median, percentile } from "./shared.js";

export type Bench = {
  rig: Rig;
  rounds: number;
  /** `met` is left out for a row that has no target. */
  row(name: string, result: string, target?: string, met?: boolean): void;
};

export type Sections = Record<string, (bench: Bench) => Promise<void>>;

export const perSecond = (rate: number) => `${Math.round(rate).toLocaleString("en")}/s`;
export const percent = (share: number) => `${Math.round(100 * share)}%`;
export const times = (ratio: number) => `${ratio.toFixed(2)}x`;
export const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

/** Over several runs of latencies, the median of each run's p50 and p99. */
export function spread(runs: number[][]) {
  const [p50 = 0, p99 = 0] = [0.5, 0.99].map((fraction) =>
    median(runs.map((run) => percentile(run, fraction))),
  );
  return { p50, p99, text: `p50 ${p50.toFixed(1)} ms, p99 ${p99.toFixed(1)} ms` };
}

/** Runs each variant once a round, so that a slow minute of the machine falls on all of them. */
export async function interleaved<Name extends string | number, T>(
  { rounds }: Pick<Bench, "rounds">,
  names: readonly Name[],
  run: (name: Name) => Promise<T>,
) {
  const results = new Map(names.map((name) => [name, [] as T[]]));
  for (let round = 1; round <= rounds; round++) {
    for (const name of names) {
      const result = await run(name);
      console.error(
        `  round ${round} of ${rounds}: ${name}${typeof result === "number" ? `, ${Math.round(result)}` : ""}`,
      );
      results.get(name)?.push(result);
    }
  }
  return (name: Name) => results.get(name) ?? [];
}
