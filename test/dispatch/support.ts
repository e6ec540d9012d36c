import { onTestFinished } from "vitest";
import { preparedOn, sql } from "../../src/db/sql.js";
import { claim } from "../../src/deliveries/claim.js";
import { lease } from "../../src/deliveries/lease.js";
import { createRequests } from "../../src/deliveries/request.js";
import { INTERVALS, startWorker } from "../../src/dispatch/worker.js";
import { createKeyring } from "../../src/encryption/keyring.js";
import { createWorkerPool } from "../../src/queue/runner.js";
import { installQueue } from "../../src/queue/schema.js";
import { createSecrets } from "../../src/tenants/secrets.js";
import { anyDestination } from "../../src/transport/address-guard.js";
import { createSender } from "../../src/transport/send.js";
import { newId } from "../../src/values/ids.js";
import { readSettings } from "../../src/values/settings.js";

const HOUR_MS = 3600_000;

/** The outbox alone, on an app's database, with sources that know no job. */
export async function bareOutbox(app) {
  const settings = readSettings(app.settings, {});
  const pool = createWorkerPool(settings, 8);
  const sender = createSender({ policy: anyDestination, timeoutMs: settings.webhookTimeoutMs });
  onTestFinished(async () => {
    sender.close();
    await pool.end();
  });
  await installQueue(pool);
  const query = preparedOn(pool);
  const sources = {
    eventOf: (key) => sql`json_build_object('key', ${key})`,
    renderBody: async (event) => ({ text: JSON.stringify(event), repeatable: false }),
  };
  const keyring = createKeyring(settings.secretKey);
  const environment = "localhost";
  const needs = {
    environment,
    pool,
    query,
    settings,
    sources,
    prepare: createRequests(createSecrets(query, keyring)),
    sender,
    keyring,
    log: app.docsfra.log,
    onAttempt() {},
  };

  return {
    ...needs,
    /** Leases all that waits. A worker that does not exist claims it, unless it is to stay `inQueue`. */
    async leaseAll({ inQueue = false, ms = 20_000, term = null } = {}) {
      const takes = await app.sql(
        `select distinct tenant_id as tenant, lane, 0 as cursor, 1000 as count, false as probe
         from docsfra.deliveries where phase = 'waiting'`,
      );
      const id = newId();
      const taken = await lease(query, { id, takes, ms, term });
      const queued = {
        lease: id,
        ids: (taken ?? []).flatMap(({ deliveries }) => deliveries.map(({ id }) => id)),
      };
      const held = inQueue ? [] : await claim(query, sources, { id: newId(), environment }, queued);
      return { held, sitting: taken !== undefined, ...queued };
    },
    /** A worker that sweeps and looks for work only at its start, so that nothing hides the loss of a commit's wake or of a job. */
    async startWithoutNets(intervals = {}) {
      const worker = await startWorker({
        ...needs,
        chores: [],
        handlesAlerts: false,
        intervals: { ...INTERVALS, lookMs: HOUR_MS, sweepMs: HOUR_MS, ...intervals },
      });
      onTestFinished(worker.stop);
      return worker;
    },
  };
}
