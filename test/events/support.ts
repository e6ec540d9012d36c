import { z } from "zod";
import { drain } from "../../src/testing/index.js";
import { startApp } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";

export const EVENTS = {
  "invoice.paid": {
    description: "An invoice was paid.",
    schema: z.object({ number: z.string(), cents: z.int().default(0) }),
    example: { number: "A-1", cents: 100 },
  },
  "invoice.line.added": {},
  "batch.completed": {},
};

/** An app that declares `EVENTS`, and one receiver. A path answers with its status in `statuses`, or else 200. */
export async function startEvents(options = {}) {
  const statuses = {};
  const [app, receiver] = await Promise.all([
    startApp({ events: EVENTS, webhookRetryDelaysS: "600", ...options }),
    startReceiver(({ path }) => statuses[path.slice(1)] ?? 200),
  ]);
  const { docsfra, transact } = app;
  const tenantId = app.tenant.id;
  return {
    ...app,
    ...{ receiver, statuses, tenantId },
    /** Saves an endpoint whose path is its id. */
    save: (id, fields = {}, saving = undefined) =>
      transact((tx) =>
        docsfra.upsertEndpoint(
          tx,
          { id, tenantId, url: receiver.url + id, events: ["*"], ...fields },
          saving,
        ),
      ),
    change: (id, fields, changing = undefined) =>
      transact((tx) => docsfra.upsertEndpoint(tx, { id, tenantId, ...fields }, changing)),
    publish: async (fields = {}) =>
      (
        await transact((tx) =>
          docsfra.publish(tx, { tenantId, type: "batch.completed", data: {}, ...fields }),
        )
      ).id,
    send: (draining = {}) => drain(docsfra, draining),
    at: (path) => receiver.requests.filter((request) => request.path === `/${path}`),
    verdicts: async (id) =>
      Object.fromEntries(
        (await docsfra.explain(id)).endpoints.map(({ endpointId, verdict }) => [endpointId, verdict]),
      ),
  };
}
