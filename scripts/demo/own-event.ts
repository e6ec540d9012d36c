// A host that saves two endpoints and publishes one event. The demo's worker sends it.
import assert from "node:assert/strict";
import { z } from "zod";
import { createDocsfra, type Options } from "../../src/index.js";
import { startReceiver } from "../../src/testing/index.js";
import { verifyWebhook } from "../../src/verify.js";
import { until } from "../harness/processes.js";

const events = {
  "invoice.paid": { schema: z.object({ number: z.string(), cents: z.int() }) },
};

export async function showOwnEvent(settings: Options, tenantId: string): Promise<void> {
  const [docsfra, receiver] = [await createDocsfra({ ...settings, events }), await startReceiver()];
  await docsfra.transaction(async (tx) => {
    await docsfra.upsertEndpoint(tx, {
      id: "billing",
      tenantId,
      url: `${receiver.url}billing`,
      events: ["invoice.*"],
    });
    await docsfra.upsertEndpoint(tx, {
      id: "archive",
      tenantId,
      url: `${receiver.url}archive`,
      events: ["document.*"],
    });
    const data = { number: "2027-0042", cents: 125_000 };
    await docsfra.publish(tx, { tenantId, type: "invoice.paid", data, ref: data.number });
  });

  const { path, body, headers } = await until("the webhook", () => receiver.received[0]);
  const payload = verifyWebhook<typeof events>(
    body,
    headers["x-signature"],
    await docsfra.getEndpointSecret("billing"),
  );
  assert(payload && payload.event === "invoice.paid" && path === "/billing", "the event is wrong");
  console.log(`webhook at ${path}: signature verified with that endpoint's secret`);
  console.log(payload);
  await Promise.all([docsfra.close(), receiver.close()]);
}
