import { z } from "zod";
import type { Requests } from "../deliveries/request.js";
import type { Keyring } from "../encryption/keyring.js";
import { openUrl } from "../encryption/sealed-url.js";
import type { Bodies } from "../events/body.js";
import { type Catalogue, TEST_TYPE } from "../events/catalogue.js";
import { emptyPayload } from "../jobs/payload.js";
import { untraced } from "../telemetry/tracing.js";
import { unmasked } from "../tenants/destination.js";
import type { Secrets } from "../tenants/secrets.js";
import type { DestinationPolicy } from "../transport/address-guard.js";
import { OurFault } from "../transport/blame.js";
import { callbackUrlSchema } from "../transport/callback-url.js";
import type { Sender } from "../transport/send.js";
import { check, DocsfraError } from "../values/errors.js";
import { newId } from "../values/ids.js";
import type { Attempt } from "./deliveries.js";

export type TestOptions = {
  /** Defaults to the endpoint's URL, or else to the tenant's default. */
  url?: string | null;
  /** Signs with this endpoint's secret, and sends its headers. */
  endpointId?: string;
  /** Sends this type's example, in place of `webhook.test`. */
  type?: string;
};

type Needs = {
  keyring: Keyring;
  policy: DestinationPolicy;
  secrets: Secrets;
  catalogue: Catalogue;
  bodies: Pick<Bodies, "published">;
  prepare: Requests;
  sender(): Promise<Sender>;
};

export function testSender({ keyring, policy, secrets, catalogue, bodies, prepare, sender }: Needs) {
  const optionsSchema = z.strictObject({
    url: callbackUrlSchema(policy),
    endpointId: z.string().optional(),
    type: z.string().trim().default(TEST_TYPE),
  });

  async function bodyOf(type: string, id: string, tenantId: string): Promise<string> {
    if (type === TEST_TYPE) return JSON.stringify({ ...emptyPayload(id), event: type });
    const known = catalogue.all.find((one) => one.type === type);
    if (!known) throw new DocsfraError("invalid_field", "type: is not a declared type of event");
    if (known.example === null) throw new DocsfraError("invalid_field", `type: ${type} has no example`);
    // Each test gets a fresh id, or a receiver that drops duplicates would drop every test but the first.
    if (!known.declared) return JSON.stringify({ ...(known.example as object), id });
    const envelope = { id, type, timestamp: new Date().toISOString(), tenantId };
    return bodies.published(envelope, await catalogue.jsonOf(type, known.example));
  }

  /** Sends one signed request from this process, marked by `X-Webhook-Test`. It is not retried or stored. */
  return async function sendTest(tenantId: string, options: TestOptions = {}): Promise<Attempt> {
    const { url: given, endpointId, type } = check(optionsSchema, options);
    const tenant = await secrets.ofTenant(tenantId);
    const owner = endpointId === undefined ? tenant : await secrets.ofEndpoint(endpointId, { tenantId });
    const url = unmasked(keyring, "url", given, owner.url) ?? (owner.url && openUrl(keyring, owner.url));
    if (!url) throw new DocsfraError("no_destination", "give a url, since the tenant has no default");

    const webhookId = newId();
    const text = await bodyOf(type, webhookId, tenant.tenantId);
    const request = (await prepare({ url, webhookId, type, text, attempt: 1 }, owner))();
    request.headers["X-Webhook-Test"] = "true";
    try {
      const { startedAt, durationMs, statusCode, error, excerpt } = await untraced(async () =>
        (await sender()).send(request),
      );
      return {
        number: 1,
        startedAt: new Date(startedAt).toISOString(),
        durationMs,
        statusCode,
        error,
        responseExcerpt: excerpt,
      };
    } catch (error) {
      if (error instanceof OurFault)
        throw new DocsfraError("unavailable", `the test was not sent: ${error.message}`, 5);
      throw error;
    }
  };
}
