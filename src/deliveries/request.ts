// Builds one request, with our signed headers, the host's headers, and those that the tenant has stored.
import { z } from "zod";
import { originOf } from "../encryption/sealed-url.js";
import { callHook } from "../telemetry/hook.js";
import type { Credentials, Secrets } from "../tenants/secrets.js";
import { headersSchema, isReserved } from "../transport/headers.js";
import type { Request } from "../transport/send.js";
import { signedHeaders } from "../transport/sign.js";
import { check } from "../values/errors.js";

type HostHeaders = Record<string, string> | null | undefined;

/** Returns headers to send beside ours. Of our own headers, only `User-Agent` can be replaced. `event` is the type. */
export type HeadersFor = (request: {
  body: string;
  secret: string;
  tenantId: string;
  event: string;
}) => HostHeaders | Promise<HostHeaders>;

export type Message = { url: string; webhookId: string; type: string; text: string; attempt: number };

export type Requests = ReturnType<typeof createRequests>;

/** Uses one fixed message, because zod's own would quote the object's key, which may be a whole header line. */
const givenSchema = z.custom<HostHeaders>(
  (given) => z.record(z.string(), z.string()).nullish().safeParse(given).success,
  "must give a plain object whose values are strings, or nothing",
);

/** Later headers replace earlier ones, whatever the case of their names. */
const merged = (...all: Record<string, string>[]) =>
  Object.fromEntries(
    new Map(all.flatMap(Object.entries).map((header) => [header[0].toLowerCase(), header])).values(),
  );

const askHost = (headersFor: HeadersFor, about: Parameters<HeadersFor>[0]) =>
  callHook("headersFor", async () => {
    const headers = Object.entries(check(givenSchema, await headersFor(about)) ?? {});
    const others = check(headersSchema, Object.fromEntries(headers.filter(([name]) => !isReserved(name))));
    const agent = headers.find(([name]) => name.toLowerCase() === "user-agent")?.[1];
    return { others, agent: agent && check(headersSchema, { agent }).agent };
  });

export function createRequests(secrets: Secrets, headersFor: HeadersFor | undefined) {
  /** Returns the function that signs, so that the signature's time can be that of sending. */
  return async function prepare(message: Message, to: Credentials): Promise<() => Request> {
    const { url, webhookId, type, text, attempt } = message;
    const signing = secrets.signingOf(to);
    const stored = secrets.headersTo(originOf(url), to);
    const hosts =
      headersFor &&
      (await askHost(headersFor, { body: text, secret: signing[0], tenantId: to.tenantId, event: type }));
    const added = hosts ? merged(hosts.others, stored) : stored;
    const body = Buffer.from(text);
    return () => ({
      url,
      body,
      headers: Object.assign(
        signedHeaders(webhookId, attempt, body, signing),
        hosts?.agent && { "User-Agent": hosts.agent },
        added,
      ),
      secrets: Object.values(added),
      tenant: to.tenantKey,
    });
  };
}
