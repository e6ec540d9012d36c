import { text } from "node:stream/consumers";
import { type Command, InvalidArgumentError, Option } from "commander";
import { z } from "zod";

const UNIT_S: Record<string, number> = { s: 1, m: 60, min: 60, h: 3600, d: 86_400 };

export const jsonOption = () => new Option("--json", "print JSON, for scripts");

function secondsIn(given: string): number | undefined {
  const [, amount, unit = ""] = /^(\d{1,5}(?:\.\d+)?) ?(s|m|min|h|d)$/.exec(given.trim().toLowerCase()) ?? [];
  return amount === undefined ? undefined : Number(amount) * Number(UNIT_S[unit]);
}

export function duration(given: string): number {
  const seconds = secondsIn(given);
  if (seconds === undefined)
    throw new InvalidArgumentError("Give a number and a unit, such as 90s, 30m, 24h or 7d.");
  return seconds;
}

const isoTime = z.union([z.iso.date(), z.iso.datetime({ offset: true })]);

/** A time with no zone is refused, because the operator, the server and the tenant may be in different zones. */
function timeIn(given: string, direction: -1 | 1): Date {
  const seconds = secondsIn(given);
  if (seconds !== undefined) return new Date(Date.now() + direction * 1000 * seconds);
  const iso = given
    .trim()
    .toUpperCase()
    .replace(" ", "T")
    .replace(/(T\d\d:\d\d)(?=[Z+-])/, "$1:00");
  if (isoTime.safeParse(iso).success) return new Date(iso);
  throw new InvalidArgumentError(
    "Give a span such as 2h or 7d, a UTC date such as 2026-12-31, or a time with its zone such as 2026-12-31T03:00Z.",
  );
}

/** `time` reads a span such as 2h as that long ago, and `laterTime` as that long from now. */
export const time = (given: string) => timeIn(given, -1);
export const laterTime = (given: string) => timeIn(given, 1);

export const whole = (min: number, max: number) => (given: string) => {
  if (/^\d+$/.test(given.trim()) && Number(given) >= min && Number(given) <= max) return Number(given);
  throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
};

/** Secrets come by standard input, because arguments show in `ps` and in the shell's history. */
export const readStdin = () => text(process.stdin);

export const tenantOption = () => new Option("--tenant <id-or-name>", "only this tenant's");

export const limitOption = () =>
  new Option("--limit <count>", "stop after this many").argParser(whole(1, 1e9));

export const timeOptions = (command: Command, what: string) =>
  command
    .option("--since <time>", `${what} since: 2h, 2026-12-31, 2026-12-31T03:00Z`, time)
    .option("--until <time>", "the same, before this time", time);
