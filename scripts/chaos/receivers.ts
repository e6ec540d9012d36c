import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Random } from "./random.js";

/** What the receivers saw of one job. A body is known by the end of its HMAC, so that a million fit in memory. */
export type Seen = { bodies: Set<string>; arrivals: number[]; accepted: number };

/** Flaky receivers that keep their own books. From the fourth attempt on they accept, so none may be lost. */
export function createReceivers(random: Random) {
  const seen = new Map<string, Seen>();
  const counts = { badlySigned: 0 };

  async function start(secret: string): Promise<string> {
    const server = createServer(async (request, response) => {
      // A killed worker can leave half a request.
      const body = await buffer(request).catch(() => undefined);
      if (!body) return;
      const signature = `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
      if (request.headers["x-signature"] !== signature) counts.badlySigned++;

      const { id, external_item_ref: ref } = JSON.parse(body.toString());
      const job = seen.get(id) ?? { bodies: new Set(), arrivals: [], accepted: 0 };
      seen.set(id, job);
      job.bodies.add(signature.slice(-16));
      job.arrivals.push(Date.now());

      const attempt = Number(request.headers["x-webhook-attempt"]);
      const luck = attempt >= 4 ? 1 : random("answer", ref, attempt);
      if (luck < 0.005) return;
      await sleep(300 * random("delay", ref, attempt));
      if (luck < 0.05) return void request.socket.destroy();
      if (luck < 0.15) return void response.writeHead(500).end();
      job.accepted++;
      response.end();
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  }

  return { seen, counts, start };
}
