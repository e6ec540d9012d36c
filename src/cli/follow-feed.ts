// A client of `GET /v1/events`, with nothing but an API key.
import { setTimeout as sleep } from "node:timers/promises";
import got from "got";
import { z } from "zod";
import { errorSchema } from "../http/errors.js";
import type { FeedEvent, FeedPage } from "../index.js";
import { tell } from "./output.js";

/** Less than the 30 s after which many proxies give up on a request. */
const WAIT_S = 25;
const TIMEOUT_MS = 1000 * (WAIT_S + 15);
const RETRY_MS = 1000;

const pageSchema = z.object({
  events: z.array(
    z.object({
      id: z.string(),
      webhook_id: z.string(),
      event: z.string(),
      timestamp: z.string(),
      payload: z.unknown(),
    }),
  ),
  next: z.string(),
});

/** The API refused the key or the cursor, so a retry would not help. */
class Refused extends Error {}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Reads the feed's current position, and returns the events that follow it until `signal` aborts. */
export async function followFeed(
  api: URL,
  key: string,
  signal: AbortSignal,
): Promise<AsyncIterable<FeedEvent>> {
  const url = new URL(api);
  url.pathname = api.pathname.replace(/(\/v1(\/events)?)?\/*$/, "/v1/events");

  async function read(after: string, wait: number): Promise<FeedPage> {
    const { statusCode, body, headers } = await got(url, {
      searchParams: { after, wait },
      headers: { authorization: `Bearer ${key}` },
      timeout: { request: TIMEOUT_MS },
      retry: { limit: 0 },
      throwHttpErrors: false,
      // A redirect must not carry the API key to another address.
      followRedirect: false,
      signal,
    }).catch((error) => {
      throw new Error(`${url.origin} did not answer: ${error.message || error.code}`);
    });
    const json = parsed(body);
    const page = pageSchema.safeParse(json).data;
    if (page) return page;
    const refusal = errorSchema.safeParse(json).data?.error;
    const cause =
      refusal?.message ?? (headers.location ? `it redirects to ${headers.location}` : "that is not the feed");
    const message = `${url.origin}${url.pathname} answered ${statusCode}: ${cause}`;
    // Only the API's own refusal is final. While the application restarts, a proxy in front of it may answer
    // anything.
    throw refusal && [401, 410, 422].includes(statusCode) ? new Refused(message) : new Error(message);
  }

  async function* eventsAfter(start: string) {
    for (let after = start, isLost = false; !signal.aborted; ) {
      try {
        const { events, next } = await read(after, isLost ? 0 : WAIT_S);
        if (isLost) tell("The API is back, and the feed goes on where it stopped.");
        isLost = false;
        yield* events;
        after = next;
      } catch (error) {
        if (error instanceof Refused) throw error;
        if (signal.aborted) return;
        if (!isLost) tell(`${(error as Error).message}. Trying again every second.`);
        isLost = true;
        await sleep(RETRY_MS);
      }
    }
  }

  return eventsAfter((await read("now", 0)).next);
}
