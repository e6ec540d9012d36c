import { expect, test } from "vitest";
import { signatureOf } from "../support/receiver.js";
import { recordOf, upgradedFrom } from "./restore.js";

const { tenants, jobs } = recordOf("0.2.0");

/** Links are made afresh for each poll and each replay. */
const withoutLinks = (body) => String(body).replace(/https?:[^"]*(\/v1\/results\/[^"?]+)\?[^"]+/g, "$1");

test("every job of 0.2.0 polls as it did, and has the deliveries that it had", async () => {
  const { docsfra } = (await upgradedFrom("0.2.0")).app;
  for (const [name, { id, tenant, poll, deliveries }] of Object.entries(jobs)) {
    expect((await docsfra.getDeliveries(id)).reverse(), name).toMatchObject(deliveries);
    if (poll.includes("files.example")) continue;
    const payload = await docsfra.getJob(tenants[tenant].id, id);
    expect(withoutLinks(JSON.stringify(payload)), name).toBe(withoutLinks(poll));
  }
});

test("a retry of 0.2.0 sends its stored bytes, with the default URL's password, query and headers", async () => {
  const { app, receiver } = await upgradedFrom("0.2.0");
  await app.makeRetriesDue();
  await app.docsfra.startWorker();
  await app.settled(jobs.retrying.id);
  const [sent] = jobs.retrying.sent;
  const request = receiver.requests.find(({ payload }) => payload.id === jobs.retrying.id);
  expect({ ...request, body: String(request.body) }).toMatchObject({
    path: "/default?token=old-query",
    body: sent.body,
    headers: {
      authorization: `Basic ${btoa("user:old-password")}`,
      "x-api-key": "old-header",
      "webhook-id": sent.webhookId,
      "x-webhook-attempt": "3",
      "x-signature": signatureOf(sent.body, tenants.acme.webhookSecret),
    },
  });
});
