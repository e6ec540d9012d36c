import { createHash, createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { RELEASE_MARK } from "../harness/release.js";
import { eventKey } from "./ledger.js";
import type { Random } from "./random.js";

/** What one receiver saw of one event. It keeps only a short hash of the body, so that millions fit in memory. */
export type Seen = {
  webhookId: string;
  bodyHash: number;
  /** A later request had another body or another `webhook-id`. */
  changed: boolean;
  firstAt: number;
  lastAt: number;
  longestGapMs: number;
  accepted: number;
};

export type Books = { seen: Map<string, Seen>; badlySigned: number };

export type Receivers = ReturnType<typeof createReceivers>;

/** Checks both signatures, without the library's verifier. */
function isSigned(body: Buffer, headers: IncomingHttpHeaders, secret: string): boolean {
  const standard = createHmac("sha256", Buffer.from(secret.slice("whsec_".length), "base64"))
    .update(`${headers["webhook-id"]}.${headers["webhook-timestamp"]}.`)
    .update(body);
  return (
    headers["x-signature"] === `sha256=${createHmac("sha256", secret).update(body).digest("hex")}` &&
    headers["webhook-signature"] === `v1,${standard.digest("base64")}`
  );
}

function note(books: Books, key: string, webhookId: string, body: Buffer): Seen {
  const [now, bodyHash] = [Date.now(), createHash("sha256").update(body).digest().readInt32BE()];
  const first = {
    webhookId,
    bodyHash,
    changed: false,
    firstAt: now,
    lastAt: now,
    longestGapMs: 0,
    accepted: 0,
  };
  const seen = books.seen.get(key) ?? first;
  books.seen.set(key, seen);
  seen.changed ||= seen.bodyHash !== bodyHash || seen.webhookId !== webhookId;
  seen.longestGapMs = Math.max(seen.longestGapMs, now - seen.lastAt);
  seen.lastAt = now;
  return seen;
}

/** Flaky receivers that keep their own books. From the fourth attempt on they accept, so none may be lost. */
export function createReceivers(random: Random) {
  /** The requests that workers of the last release made. */
  const fromRelease: { key: string; at: number }[] = [];

  async function start(name: string, secret: string) {
    const books: Books = { seen: new Map(), badlySigned: 0 };
    const server = createServer(async (request, response) => {
      // A killed worker can leave half a request.
      const body = await buffer(request).catch(() => undefined);
      if (!body) return;
      const { headers } = request;
      if (!isSigned(body, headers, secret)) books.badlySigned++;
      const key = eventKey(JSON.parse(body.toString()));
      const seen = note(books, key, String(headers["webhook-id"]), body);
      if (headers["user-agent"]?.endsWith(RELEASE_MARK)) fromRelease.push({ key, at: Date.now() });

      const attempt = Number(headers["x-webhook-attempt"]);
      const luck = attempt >= 4 ? 1 : random("answer", name, key, attempt);
      if (luck < 0.005) return;
      await sleep(300 * random("delay", name, key, attempt));
      if (luck < 0.05) return void request.socket.destroy();
      if (luck < 0.15) return void response.writeHead(500).end();
      seen.accepted++;
      response.end();
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, books };
  }

  return { start, fromRelease };
}
