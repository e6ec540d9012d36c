import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

type Answer = [status: number, body: string, headers?: Record<string, string>];
export type Behaviour = () => Answer | Promise<Answer>;

const OK: Answer = [200, '{"received":true}'];

export const healthy: Behaviour = () => sleep(10 + 60 * Math.random(), OK);

/** Works before it answers, and now and then for too long. */
export const slow: Behaviour = () => sleep(Math.random() < 0.1 ? 11_000 : 500 + 3000 * Math.random(), OK);

export const wrongSecret: Behaviour = () => [401, '{"error":"signature mismatch"}'];

/** Down for two minutes in every eleven, starting soon. */
export const withOutages: Behaviour = () =>
  (process.uptime() + 630) % 660 < 120 ? [502, "<html><title>502 Bad Gateway</title></html>"] : healthy();

export function rateLimited(perSecond: number): Behaviour {
  let accepted: number[] = [];
  return () => {
    accepted = accepted.filter((at) => at > Date.now() - 1000);
    if (accepted.length >= perSecond) return [429, '{"error":"rate limit exceeded"}', { "retry-after": "1" }];
    accepted.push(Date.now());
    return OK;
  };
}

/** Listens on loopback, and gives its URL. Any name under `localhost` is loopback too. */
export async function startReceiver(name: string, behaviour: Behaviour): Promise<string> {
  const server = createServer(async (request, response) => {
    await buffer(request).catch(() => {});
    const [status, body, headers] = await behaviour();
    response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://${name}.localhost:${(server.address() as AddressInfo).port}/webhooks`;
}
