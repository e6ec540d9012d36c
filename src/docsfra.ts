import { pino } from "pino";
import { type Context, contextKey } from "./context.js";
import { createPool, createPrisma } from "./db/pool.js";
import type { Transaction } from "./db/transaction.js";
import type { PrismaClient } from "./generated/client.js";
import { isId } from "./ids.js";
import { jobCreation, type NewBatch, type NewJob } from "./jobs/create.js";
import { getJob } from "./jobs/get.js";
import type { Payload } from "./jobs/payload.js";
import * as transition from "./jobs/transition.js";
import { createKeyring } from "./keyring.js";
import type { Logger } from "./log.js";
import type { ProcessDocument } from "./processing/process-document.js";
import { hostLinks, type ResultLinks, signedLinks } from "./results/links.js";
import { readSettings, required, type SettingOptions } from "./settings.js";
import { authenticate, createTenant, type NewTenant } from "./tenants/tenants.js";
import { destinationPolicy } from "./transport/address-guard.js";

export type Options = SettingOptions & {
  /** Replaces the built-in PDF reader for uploads. */
  processDocument?: ProcessDocument;
  /** Makes the two result links, for a host that keeps results in its own storage. */
  resultLinks?: ResultLinks;
  /** Defaults to pino on standard output. */
  logger?: Logger;
};

export type WorkerRole = "webhooks" | "processor";

export type Docsfra = {
  createJob(tx: Transaction, job: NewJob): Promise<{ id: string }>;
  createBatch(tx: Transaction, batch: NewBatch): Promise<{ id: string }>;
  /** `queued` to `processing`. Sends no webhook. */
  startJob(tx: Transaction, id: string): Promise<transition.Started>;
  /** The status, the result and the webhook commit or roll back with `tx`. */
  completeJob(tx: Transaction, id: string, completion: transition.Completion): Promise<transition.Finished>;
  /** The status and the webhook commit or roll back with `tx`. */
  failJob(tx: Transaction, id: string, failure: transition.Failure): Promise<transition.Finished>;
  /** The payload with fresh links, or null if the tenant has no such job. */
  getJob(tenantId: string, id: string): Promise<Payload | null>;
  /** The key and the secret cannot be read again. */
  createTenant(
    tenant: NewTenant,
  ): Promise<{ id: string; name: string; apiKey: string; webhookSecret: string }>;
  /** The id of the tenant that holds this API key, or null. */
  authenticate(apiKey: string): Promise<string | null>;
  /** Delivers webhooks from this process, and reads uploads too if `processDocument` is set. */
  startWorker(options?: { roles?: WorkerRole[] }): Promise<void>;
  /** Finishes what is in flight, hands back the rest and closes every connection. */
  close(): Promise<void>;
  prisma: PrismaClient;
  [contextKey]: Context;
};

type Service = { stop(): Promise<void> };

/** Checks the settings and wires everything together. It connects only when it is first used. */
export async function createDocsfra(options: Options = {}): Promise<Docsfra> {
  const { processDocument, resultLinks, logger, ...settingOptions } = options;
  const settings = readSettings(settingOptions);
  const url = required(settings, "databaseUrl");
  const keyring = createKeyring(required(settings, "secretKey"));
  const makeLinks = resultLinks
    ? hostLinks(resultLinks, settings.resultLinkTtlS)
    : signedLinks(keyring, required(settings, "publicUrl"), settings.resultLinkTtlS);
  const log = logger ?? pino({ name: "docsfra", level: settings.logLevel });
  const policy = destinationPolicy(settings);
  const pool = createPool({ url, size: settings.databasePoolSize, timeoutMs: settings.databaseTimeoutMs });
  const prisma = createPrisma(pool);
  const context: Context = { settings, pool, prisma, keyring, policy, makeLinks, log };

  // Each is loaded when it is first asked for, so that a process that only finishes jobs stays light.
  const services = new Map<string, Promise<Service>>();
  function once<S extends Service>(name: string, start: () => Promise<S>): Promise<S> {
    if (!services.has(name)) services.set(name, start());
    return services.get(name) as Promise<S>;
  }
  let closed: Promise<void> | undefined;

  async function startWorker({ roles }: { roles?: WorkerRole[] } = {}) {
    if (closed) throw new Error("this instance is closed");
    const { metricsPort } = settings;
    const metrics =
      metricsPort === undefined
        ? undefined
        : once("metrics", async () =>
            (await import("./operations/metrics.js")).serveMetrics(context, metricsPort),
          );
    const starts = {
      async webhooks() {
        const { startWebhookWorker } = await import("./webhooks/worker.js");
        return startWebhookWorker(context, (await metrics)?.onAttempt ?? (() => {}));
      },
      async processor() {
        const { startProcessor } = await import("./processing/processor.js");
        return startProcessor(context, docsfra, processDocument);
      },
    };
    const wanted: WorkerRole[] = roles ?? (processDocument ? ["webhooks", "processor"] : ["webhooks"]);
    await Promise.all([metrics, ...wanted.map((role) => once(role, starts[role]))]);
  }

  async function close() {
    await Promise.allSettled([...services.values()].map(async (service) => (await service).stop()));
    await prisma.$disconnect();
    await pool.end();
  }

  const docsfra: Docsfra = {
    ...jobCreation(policy),
    startJob: transition.startJob,
    completeJob: (tx, id, completion) => transition.completeJob(tx, id, completion, Boolean(resultLinks)),
    failJob: transition.failJob,
    getJob: async (tenantId, id) => (isId(tenantId) ? getJob(context, { id: tenantId }, id) : null),
    createTenant: (tenant) => createTenant(context, tenant),
    authenticate: (apiKey) => authenticate(prisma, apiKey),
    startWorker,
    close: () => (closed ??= close()),
    prisma,
    [contextKey]: context,
  };
  return docsfra;
}
