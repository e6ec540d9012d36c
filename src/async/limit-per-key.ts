import pLimit, { type LimitFunction } from "p-limit";

/** Runs at most `concurrency` pieces of work at once for each key. The rest wait in that key's own queue. */
export function limitPerKey(concurrency: number) {
  const lines = new Map<string, { limit: LimitFunction; size: number }>();
  return <T>(key: string, work: () => Promise<T>): Promise<T> => {
    const line = lines.get(key) ?? { limit: pLimit(concurrency), size: 0 };
    lines.set(key, line);
    line.size++;
    return line.limit(work).finally(() => --line.size === 0 && lines.delete(key));
  };
}
