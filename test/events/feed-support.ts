import pg from "pg";
import { onTestFinished } from "vitest";

export const EVENTS = { "invoice.paid": {}, "invoice.voided": {}, "user.created": {} };

/** Publishes one event for each of `all`, which is its data, in one transaction. Returns their ids. */
export async function publish(app, all, { type = "invoice.paid", tenantId = app.tenant.id } = {}) {
  const events = all.map((data) => ({ tenantId, type, data }));
  return (await app.transact((tx) => app.docsfra.publishAll(tx, events))).map(({ id }) => id);
}

export const numbers = (count, from = 0) => Array.from({ length: count }, (_, at) => from + at);

export const dataOf = ({ events }) => events.map(({ payload }) => payload.data);

/** Follows `next` until a page is empty. */
export async function readAll(docsfra, tenantId, options = {}) {
  const events = [];
  for (let { after } = options; ; ) {
    const page = await docsfra.readEvents(tenantId, { ...options, after });
    if (page.events.length === 0) return { events, next: page.next };
    events.push(...page.events);
    after = page.next;
  }
}

/** A connection of the host's own, on which a test begins and ends transactions. */
export async function connect({ url }) {
  const client = new pg.Client(url).on("error", () => {});
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}
