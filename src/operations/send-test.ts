import { z } from "zod";
import type { Keyring } from "../encryption/keyring.js";
import { openUrl } from "../encryption/sealed-url.js";
import { untraced } from "../telemetry/tracing.js";
import type { Secrets } from "../tenants/secrets.js";
import type { DestinationPolicy } from "../transport/address-guard.js";
import { OurFault } from "../transport/blame.js";
import { callbackUrlSchema } from "../transport/callback-url.js";
import type { Sender } from "../transport/send.js";
import { signedHeaders } from "../transport/sign.js";
import { check, DocsfraError } from "../values/errors.js";
import { newId } from "../values/ids.js";
import type { TestPayload } from "../verify.js";
import type { Attempt } from "./deliveries.js";

type Needs = { keyring: Keyring; policy: DestinationPolicy; secrets: Secrets; sender(): Promise<Sender> };

/** It has the payload's keys, and a status that no receiver can take for a finished document. */
const testPayload = (id: string): TestPayload => ({
  event: "webhook.test",
  id,
  batch_id: null,
  external_item_ref: null,
  external_batch_ref: null,
  status: "queued",
  page_count: null,
  partial: false,
  result: null,
  error: null,
});

export function testSender({ keyring, policy, secrets, sender }: Needs) {
  const optionsSchema = z.strictObject({ url: callbackUrlSchema(policy) });

  /** One signed request from this process, to `url` or the tenant's default. It is not retried or stored. */
  return async function sendTest(tenantId: string, options: { url?: string | null } = {}): Promise<Attempt> {
    const given = check(optionsSchema, options).url;
    const tenant = await secrets.credentials(tenantId);
    const url = given ?? (tenant.defaultUrl && openUrl(keyring, tenant.defaultUrl));
    if (!url) throw new DocsfraError("no_destination", "give a url, since the tenant has no default");

    const { signing, headers } = secrets.sources.secretsFor(tenant, new URL(url).origin);
    const id = newId();
    const body = Buffer.from(JSON.stringify(testPayload(id)));
    const request = {
      url,
      body,
      headers: { ...signedHeaders(id, 1, body, signing), ...headers },
      secrets: Object.values(headers),
      tenant: tenant.key,
    };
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
