// `docsfra listen --api`: reads a tenant's feed, and posts each event to a local receiver as its webhook.
import { createHmac } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { DocsfraError, type FeedEvent } from "../index.js";
import { anyDestination } from "../transport/address-guard.js";
import { createSender } from "../transport/send.js";
import { signedHeaders } from "../transport/sign.js";
import { followFeed } from "./follow-feed.js";
import { type JsonFlag, print, tell } from "./output.js";
import { untilStopped } from "./signals.js";

/** The default timeout of a real webhook. */
const TIMEOUT_MS = 10_000;
const RETRY_MS = 500;

/**
 * How long connection resets are retried. A container's port resets connections while it restarts, but so does a
 * receiver that crashes on this event, so the retries must end.
 */
const RESETS_FOR_MS = 15_000;

type Flags = JsonFlag & { api: URL; forwardTo: URL };

/** If no secret is given, one is derived from the API key, so that it is the same in every run. */
export async function forward({ api, forwardTo, json }: Flags, [given, ...more]: string[]): Promise<void> {
  const key = process.env.DOCSFRA_API_KEY?.trim();
  if (!key) throw new DocsfraError("invalid_setting", "give your API key in DOCSFRA_API_KEY");
  if (/[^ -~]/.test(key))
    throw new DocsfraError(
      "invalid_setting",
      "DOCSFRA_API_KEY holds a character that no key has; copy it again",
    );
  const secret = given ?? `whsec_${createHmac("sha256", key).update("docsfra listen").digest("base64")}`;

  const stopping = new AbortController();
  const events = await followFeed(api, key, stopping.signal);
  void untilStopped().then(() => stopping.abort());
  if (!given) tell(`Give your receiver this secret: ${secret}`);
  tell(`Forwarding new events to ${forwardTo.origin}${forwardTo.pathname}`);

  const sender = createSender({ policy: anyDestination, timeoutMs: TIMEOUT_MS });

  /** Retries while nothing listens, so that a receiver's restart loses no event. Returns null if we are stopping. */
  async function post({ webhook_id: id, payload }: FeedEvent) {
    const body = Buffer.from(JSON.stringify(payload));
    const giveUpAt = performance.now() + RESETS_FOR_MS;
    for (let isWaiting = false; !stopping.signal.aborted; isWaiting = true) {
      const headers = signedHeaders(id, 1, body, [secret, ...more]);
      const sent = await sender.send({ url: forwardTo.href, body, headers });
      const isRestarting = sent.error === "connection_reset" && performance.now() < giveUpAt;
      if (sent.error !== "connection_refused" && !isRestarting) return sent;
      if (!isWaiting) tell(`Nothing listens at ${forwardTo.origin}. The events wait until something does.`);
      await sleep(RETRY_MS);
    }
    return null;
  }

  try {
    for await (const event of events) {
      const sent = await post(event);
      if (!sent) break;
      const { statusCode: answered, error, excerpt } = sent;
      const result = answered === null ? "no answer" : `answered ${answered}`;
      await print(
        json
          ? JSON.stringify({ ...event, answered, error })
          : `${new Date().toISOString()}  ${event.event} ${event.id}; ${result}${error && excerpt ? `: ${excerpt}` : ""}`,
      );
    }
  } finally {
    sender.close();
  }
}
