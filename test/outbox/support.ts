import { onTestFinished } from "vitest";
import { preparedOn, sql } from "../../src/db/sql.js";
import { newId } from "../../src/ids.js";
import { createKeyring } from "../../src/keyring.js";
import { lease } from "../../src/outbox/lease.js";
import { startOutboxWorker } from "../../src/outbox/worker.js";
import { createWorkerPool } from "../../src/queue/runner.js";
import { installQueue } from "../../src/queue/schema.js";
import { readSettings } from "../../src/settings.js";
import { anyDestination } from "../../src/transport/address-guard.js";
import { createSender } from "../../src/transport/send.js";

const HOUR_MS = 3600_000;

/** The outbox alone, on an app's database, with sources that know no job and no tenant. */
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
    subjectOf: (key) => sql`json_build_object('id', ${key})`,
    recipientOf: (key) => sql`json_build_object('id', ${key})`,
    renderBody: async (subject) => JSON.stringify(subject),
    secretsFor: () => ({ signing: ["secret"], headers: {} }),
  };
  const keyring = createKeyring(settings.secretKey);
  const needs = { pool, query, settings, sources, sender, keyring, log: app.docsfra.log, onAttempt() {} };

  return {
    ...needs,
    /** Leases all that waits: to a worker that does not exist, or with `worker: null` to the queue. */
    async leaseAll({ worker = newId(), ms = 20_000, term = null } = {}) {
      const takes = await app.sql(
        "select distinct tenant_id as tenant, origin, 0 as cursor, 1000 as count from docsfra.deliveries where phase = 'waiting'",
      );
      const id = newId();
      const { held, lanes, sitting } = await lease(query, sources, { id, takes, ms, term, worker });
      return { held, sitting, lease: id, ids: lanes.flatMap(({ ids }) => ids) };
    },
    /** A worker whose safety nets, but for those given, run once at its start and never again. */
    async startWithoutNets(intervals = {}) {
      const never = { lookMs: HOUR_MS, sweepMs: HOUR_MS, surveyMs: HOUR_MS };
      const worker = await startOutboxWorker({
        ...needs,
        handlesAlerts: false,
        intervals: { ...never, ...intervals },
      });
      onTestFinished(worker.stop);
      return worker;
    },
  };
}
