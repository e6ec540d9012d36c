// How a worker tells the scheduler that a request has ended. A report that is lost only keeps a slot taken until
// the scheduler next checks on it, so NOTIFY is reliable enough.
import { z } from "zod";
import { type Query, sql } from "../db/sql.js";
import type { Sent } from "../transport/send.js";
import { SIGNALS, type Signal } from "./lane.js";

export const REPORTS_CHANNEL = "docsfra_reports";

/** Keeps a payload under NOTIFY's limit of 8,000 bytes. */
const PER_NOTIFY = 60;

export type Report = [id: string, lease: string, signal: Signal, retryAfterS: number | null];

const reportsSchema = z.array(z.tuple([z.string(), z.string(), z.enum(SIGNALS), z.number().nullable()]));

/** Throws if the payload is not one of ours. */
export const readReports = (payload: string): Report[] => reportsSchema.parse(JSON.parse(payload || "[]"));

export function signalOf({ statusCode, error, retryAfterS, durationMs }: Sent, timeoutMs: number): Signal {
  if (error === null) return "succeeded";
  if (statusCode === 429 || (statusCode === 503 && retryAfterS !== null)) return "refused";
  // Judge by duration, not by the error: a silent name server or a gateway's late 504 blocks a slot much as a timeout
  // does.
  return durationMs >= timeoutMs / 2 ? "silent" : "failed";
}

export async function sendReports(query: Query, reports: Report[]): Promise<void> {
  const payloads: string[] = [];
  for (let at = 0; at < reports.length; at += PER_NOTIFY)
    payloads.push(JSON.stringify(reports.slice(at, at + PER_NOTIFY)));
  await query(sql`select from unnest(${payloads}::text[]) payload, pg_notify(${REPORTS_CHANNEL}, payload)`);
}
