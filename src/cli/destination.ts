// The options that the `tenant` and `endpoints` commands share.
import { type Command, InvalidArgumentError, Option } from "commander";
import { DocsfraError } from "../index.js";
import { duration, readStdin } from "./arguments.js";
import { tell } from "./output.js";

export type DestinationFlags = {
  secretStdin?: boolean;
  headersStdin?: boolean;
  removeHeaders?: boolean;
  maxPerSecond?: number | "none";
};

export type RotationFlags = { grace?: number; now?: boolean; secretStdin?: boolean };

const secretOption = () => new Option("--secret-stdin", "read the webhook secret from standard input");

function rate(given: string): number | "none" {
  if (/^none$/i.test(given.trim())) return "none";
  if (/^\d+(\.\d+)?$/.test(given.trim())) return Number(given);
  throw new InvalidArgumentError("Give a number, such as 5 or 0.5, or none.");
}

export const withDestinationOptions = (command: Command) =>
  command
    .addOption(secretOption())
    .addOption(
      new Option(
        "--headers-stdin",
        "read its own headers from standard input, as `Name: value` lines",
      ).conflicts("secretStdin"),
    )
    .addOption(new Option("--remove-headers", "remove all of its own headers").conflicts("headersStdin"))
    .option("--max-per-second <rate>", "the most webhooks a second, or none", rate);

function headersIn(text: string): Record<string, string> {
  const headers = new Map<string, string>();
  for (const [at, line] of text.split("\n").entries()) {
    if (!line.trim()) continue;
    const [, name, value] = /^\s*([^:\s]+)\s*:(.*)$/s.exec(line) ?? [];
    const refuse = (cause: string) => new DocsfraError("invalid_field", `headers: line ${at + 1} ${cause}`);
    if (name === undefined || value === undefined) throw refuse("is not of the form `Name: value`");
    if (headers.has(name)) throw refuse("repeats a name");
    headers.set(name, value);
  }
  // A command that failed earlier in a pipe leaves empty input, which must not remove the stored headers.
  if (headers.size === 0) {
    throw new DocsfraError(
      "invalid_field",
      "headers: standard input is empty; to remove them all, pass --remove-headers",
    );
  }
  return Object.fromEntries(headers);
}

async function headersFrom({ headersStdin, removeHeaders }: DestinationFlags) {
  if (removeHeaders) return null;
  return headersStdin ? headersIn(await readStdin()) : undefined;
}

export async function destinationFrom(flags: DestinationFlags) {
  return {
    secret: flags.secretStdin ? await readStdin() : undefined,
    headers: await headersFrom(flags),
    maxPerSecond: flags.maxPerSecond === "none" ? null : flags.maxPerSecond,
  };
}

/** Runs `change`, and warns if it removed the stored headers, which happens when the URL moves to another origin. */
export async function tellingOfHeaders<T>(
  read: () => Promise<{ headerNames: string[] } | null>,
  { headers }: { headers?: unknown },
  change: () => Promise<T>,
) {
  const namesNow = async () => (await read())?.headerNames ?? [];
  const had = headers === undefined ? await namesNow() : [];
  const result = await change();
  if (had.length > 0 && (await namesNow()).length === 0) {
    tell(
      `The URL has left its origin, so these headers were removed: ${had.join(", ")}. Give them with --headers-stdin.`,
    );
  }
  return result;
}

export const withRotationOptions = (command: Command) =>
  command
    .addOption(new Option("--grace <duration>", "the grace period (default: 24h)").argParser(duration))
    .addOption(new Option("--now", "no grace period, as for a leaked secret").conflicts("grace"))
    .addOption(secretOption());

export const rotationFrom = async ({ now, grace, secretStdin }: RotationFlags) => ({
  graceS: now ? 0 : grace,
  secret: secretStdin ? await readStdin() : undefined,
});
