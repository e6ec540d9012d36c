import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { createHandler } from "../../src/http/handler.js";
import { tokenOf } from "../console/support.js";
import { pdf } from "../support/app.js";
import { startApi } from "./mounts.js";

const POOL_SIZE = 4;

/** Each case has a statement that takes a lock, and a request that then waits for that lock. */
const WAITS = {
  erasures: [
    "select from docsfra.jobs where host_id = 'held' for update",
    ({ app }) => app.api("/v1/jobs/held", { method: "DELETE" }),
  ],
  uploads: ["lock docsfra.upload_chunks", ({ app }) => app.upload([pdf()])],
  lists: ["lock docsfra.deliveries", ({ app }) => app.api("/v1/deliveries")],
  downloads: ["lock docsfra.results", ({ link }) => fetch(link)],
  "changes in the portal": [
    "select from docsfra.tenants where name = 'acme' for no key update",
    ({ app, portal }) => portal(`/tenants/${app.tenant.id}`, { paused: true }),
  ],
  "bulk replays from the portal": [
    "lock docsfra.tasks",
    ({ portal }) => portal("/deliveries/replay", { dryRun: false }),
  ],
};

async function portalOf(app) {
  const post = (path, json, cookie = "") =>
    app.api(`/portal/api${path}`, { json, headers: { cookie, "x-docsfra-console": "1" } });
  const { headers } = await post("/sign-in", {
    link: tokenOf(await app.docsfra.createPortalLink(app.tenant.id)),
  });
  return (path, json) => post(path, json, headers.get("set-cookie").split(";")[0]);
}

test.each(Object.keys(WAITS))(
  "one tenant's %s wait for a lock, and leave the pool to others",
  async (name) => {
    const [lock, ask] = WAITS[name];
    let arrived = 0;
    const counting = (docsfra) => {
      const { node } = createHandler(docsfra, { erase: true });
      return (request, response) => {
        arrived++;
        node(request, response);
      };
    };
    const app = await startApi(counting, { databasePoolSize: POOL_SIZE, databaseTimeoutMs: 60_000 });
    const other = await app.docsfra.createTenant({ name: "other" });
    const [ours, theirs] = [await app.newJob(), await app.newJob({ tenantId: other.id })];
    await app.complete(undefined, { id: "held" });
    const link = (await app.api("/v1/jobs/held")).body.result.markdown_url;
    const portal = await portalOf(app);

    const holder = new pg.Client(app.url).on("error", () => {});
    await holder.connect();
    onTestFinished(() => holder.end());
    await holder.query(`begin; ${lock}`);
    const waiting = async () =>
      (
        await app.sql(
          "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'",
        )
      ).length;

    arrived = 0;
    const answers = Promise.all(Array.from({ length: 2 * POOL_SIZE }, () => ask({ app, link, portal })));
    await expect.poll(() => arrived).toBe(2 * POOL_SIZE);
    await expect.poll(waiting).toBeGreaterThan(0);

    expect((await app.api(`/v1/jobs/${theirs}`, { key: other.apiKey })).status).toBe(200);
    expect((await app.docsfra.health()).ok).toBe(true);
    if (name !== "lists") expect((await app.api(`/v1/jobs/${ours}`)).status).toBe(200);
    expect(await waiting()).toBe(1);

    await holder.query("commit");
    expect((await answers).filter(({ status }) => status >= 500)).toEqual([]);
  },
);
