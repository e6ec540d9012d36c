// Posts alerts to DOCSFRA_ALERT_URL. The operator chose that URL, so it may be private, and needs none of the guards
// that a tenant's does.
import got, { type RequestError } from "got";
import { anyDestination } from "../transport/address-guard.js";
import { basicAuthorization } from "../transport/basic-auth.js";
import { describeFailure } from "../transport/blame.js";
import { hideSecrets, secretsOf } from "../transport/redact.js";
import { createSender } from "../transport/send.js";
import { plainHeaders, signedHeaders } from "../transport/sign.js";
import type { Settings } from "../values/settings.js";

/** The direct connection's timeout when there is also a proxy. A firewall may drop direct connections silently. */
const CONNECT_BESIDE_PROXY_MS = 2000;

/** How much of a refusal's body is searched for secrets, and how much of it is then shown. */
const ANSWER_CHARACTERS = { read: 4096, shown: 200 };

/** Discord's flag that keeps it from fetching a preview of the tenant's origin. */
const SUPPRESS_EMBEDS = 4;

type Request = { headers: Record<string, string>; body: Buffer };
type Answer = { statusCode: number; body: string };

export function createAlertPoster(url: string, settings: Settings, timeoutMs: number) {
  const { alertSecret, webhookProxyUrl: proxyUrl } = settings;
  const proxied = proxyUrl ? createSender({ policy: anyDestination, timeoutMs, proxyUrl }) : undefined;
  // A chat's token is a part of its path, which an answer may echo.
  const parsed = new URL(url);
  const secrets = secretsOf(url, [...parsed.pathname.split("/"), basicAuthorization(parsed) ?? ""]);

  /** Posts without the proxy. got uses the system's resolver here, which knows the short names inside a cluster. */
  const directly = (request: Request): Promise<Answer> =>
    got
      .post(url, {
        ...request,
        // got lowers the case of header names, and a gateway may pass them on as they come.
        hooks: { beforeRequest: [(options) => void Object.assign(options.headers, request.headers)] },
        followRedirect: false,
        throwHttpErrors: false,
        timeout: { request: timeoutMs, connect: proxied && CONNECT_BESIDE_PROXY_MS },
      })
      // Only the error's code is kept, since got's message may contain the URL and its token.
      .catch(({ code }: RequestError) => Promise.reject(new Error(`it gave no answer (${code})`)));

  async function exchange(request: Request): Promise<Answer> {
    try {
      return await directly(request);
    } catch (error) {
      if (!proxied) throw error;
      const failed = (cause: string) => new Error(`${(error as Error).message}, and by the proxy: ${cause}`);
      const sent = await proxied.send({ url, ...request, secrets }).catch((fault: Error) => {
        throw failed(fault.message);
      });
      if (sent.statusCode === null) throw failed(describeFailure(sent));
      return { statusCode: sent.statusCode, body: sent.excerpt ?? "" };
    }
  }

  return {
    /** Throws unless the answer is a 2xx. The error's message never contains the URL's token. */
    async post(alert: { id: string; text: string }, tries: number): Promise<void> {
      // Slack shows `text`. Discord refuses a body that has no `content`.
      const forDiscord = { content: alert.text, allowed_mentions: { parse: [] }, flags: SUPPRESS_EMBEDS };
      const body = Buffer.from(JSON.stringify({ ...alert, ...forDiscord }));
      const headers = alertSecret ? signedHeaders(alert.id, tries, body, [alertSecret]) : plainHeaders();
      const answer = await exchange({ headers, body });
      if (answer.statusCode >= 200 && answer.statusCode < 300) return;
      const said = hideSecrets(answer.body.slice(0, ANSWER_CHARACTERS.read), secrets).replace(/\s+/g, " ");
      throw new Error(`it answered ${answer.statusCode} ${said.slice(0, ANSWER_CHARACTERS.shown)}`);
    },
    close: () => proxied?.close(),
  };
}
