// Wires the parts together. What `createDocsfra` returns is the whole of the library: the CLI, the HTTP routes
// and the console use nothing else.
import { z } from "zod";
import { createConsoleParts } from "./admin/admin.js";
import { migrate } from "./db/migrate.js";
import { createPool, createPrisma } from "./db/pool.js";
import { queryOn } from "./db/sql.js";
import { transactOn } from "./db/transaction.js";
import type { Recorded } from "./deliveries/attempt.js";
import { cancelLane } from "./deliveries/change.js";
import { createRequests } from "./deliveries/request.js";
import { createUploads } from "./documents/submit.js";
import { createKeyring } from "./encryption/keyring.js";
import { createBodies } from "./events/body.js";
import { createCatalogue, type EventType } from "./events/catalogue.js";
import type { Declarations, NoEvents } from "./events/declaration.js";
import { deleteEvent } from "./events/erase.js";
import { feedReading } from "./events/feed.js";
import { eventPublishing, type Publishing } from "./events/publish.js";
import { eventReading, knownTypes } from "./events/read.js";
import { createWaiting } from "./events/waiting.js";
import { createJobs } from "./jobs/jobs.js";
import { openResult } from "./jobs/open-result.js";
import { ENDING_TYPES } from "./jobs/payload.js";
import { type Link, linkMaker } from "./jobs/result-links.js";
import { jobWaiting } from "./jobs/wait.js";
import { createDeliveries } from "./operations/deliveries.js";
import { endpointMembers } from "./operations/endpoints.js";
import { adopt, assertMayTest } from "./operations/environment.js";
import { createEraser } from "./operations/erase.js";
import { createExplainer } from "./operations/explain.js";
import { readHealth } from "./operations/health.js";
import { replayMembers } from "./operations/replay.js";
import { type Reencrypted, reencrypt } from "./operations/reseal.js";
import { testSender } from "./operations/send-test.js";
import { readStatus } from "./operations/status.js";
import { type Options, splitOptions } from "./options.js";
import { createServices } from "./roles/services.js";
import type { RoleNeeds } from "./roles/webhooks.js";
import { guardLogger } from "./telemetry/guard-logger.js";
import { createLogger, type Logger } from "./telemetry/log.js";
import { traced, untraced } from "./telemetry/tracing.js";
import { apiKeyMembers } from "./tenants/api-keys.js";
import { assertWorkersCanRead } from "./tenants/key-check.js";
import { createPoolShares } from "./tenants/pool-share.js";
import { checkRateLimit, type LimitedAction } from "./tenants/rate-limit.js";
import { tenantReading } from "./tenants/read.js";
import { createSecrets } from "./tenants/secrets.js";
import { tenantWriting } from "./tenants/write.js";
import { endpointWriting } from "./tenants/write-endpoints.js";
import { destinationPolicy } from "./transport/address-guard.js";
import { check } from "./values/errors.js";
import { readLibrarySettings, required } from "./values/settings.js";

export type WorkerRole = "webhooks" | "processor";

const workerOptionsSchema = z.strictObject({
  roles: z.array(z.enum(["webhooks", "processor"])).optional(),
  /** The built-in reader takes no uploads once a host's own has run on the database. */
  standIn: z.boolean().optional(),
});
type WorkerOptions = z.input<typeof workerOptionsSchema>;

/** `Events` is the type of the option `events`. Only `publish` and `publishAll` depend on it. */
export type Docsfra<Events = NoEvents> = Omit<Awaited<ReturnType<typeof wire>>, keyof Publishing<Events>> &
  Publishing<Events>;

/** Checks the settings and returns the library. No connection is opened until the first use. */
export const createDocsfra = <Events extends Declarations = NoEvents>(
  options: Options<Events> = {},
): Promise<Docsfra<Events>> => wire<Events>(options);

async function wire<Events>(options: Options) {
  const { hooks, given } = splitOptions(options);
  const { formatEvent, processDocument, resultLinks, onAlert, registry, logger } = hooks;
  const { settings, environment, publicUrl, hasPublicUrl } = readLibrarySettings(given);
  const url = required(settings, "databaseUrl");
  const keyring = createKeyring(required(settings, "secretKey"));
  const log: Logger = logger ? guardLogger(logger) : createLogger(settings.logLevel);
  const policy = destinationPolicy(settings);
  const catalogue = createCatalogue(hooks.events ?? {}, ENDING_TYPES);

  const pool = createPool({ url, size: settings.databasePoolSize, timeoutMs: settings.databaseTimeoutMs });
  const prisma = createPrisma(pool);
  const shares = createPoolShares(settings.databasePoolSize);
  const query = shares.shared(queryOn(pool));
  const transact = shares.shared(transactOn(prisma, settings.databaseTimeoutMs));

  const secrets = createSecrets(query, keyring);
  const tenants = tenantReading(query, keyring);
  const makeLinks = linkMaker({ keyring, publicUrl, ttlS: settings.resultLinkTtlS, resultLinks });
  const linkers = { host: resultLinks !== undefined, ours: hasPublicUrl };
  const jobParts = createJobs({ query, keyring, policy, makeLinks, linkers });
  const jobs = { ...jobParts.members, ...jobParts.forUploads };
  const bodies = createBodies(keyring, jobParts.endings, formatEvent);
  const waiting = createWaiting(queryOn(pool));
  const prepare = createRequests(secrets, hooks.headersFor);
  const deliveries = createDeliveries(query, keyring);
  const eraser = createEraser(query, transact);
  const replays = replayMembers(query, deliveries.describeOne);
  const forConsole = createConsoleParts({ query, transact, log, publicUrl, ...eraser.members });
  const status = () => readStatus(query, settings, environment);

  // Workers and metrics are imported on demand, so that a process that only finishes jobs stays light.
  const loadRole = () => import("./roles/webhooks.js");
  const services = createServices(log);
  const metrics =
    registry || settings.metricsPort !== undefined
      ? (await import("./operations/metrics.js")).createMetrics(() => untraced(status), log, registry)
      : undefined;
  async function sender() {
    await assertMayTest(query, environment);
    return services.once("the test sender", async () => {
      const made = (await loadRole()).senderFor(settings, policy, query);
      return { ...made, stop: async () => made.close() };
    });
  }

  function onAttempt(attempt: Recorded): void {
    metrics?.onAttempt(attempt);
    forConsole.onAttempt(attempt);
  }

  function roleNeeds(): RoleNeeds {
    // Throws if PUBLIC_URL is missing or wrong, which would otherwise hold up each webhook that needs links.
    if (!resultLinks) publicUrl();
    const chores = { eraseExpired: eraser.eraseExpired, bulkTasks: forConsole.bulkTasks };
    return {
      settings,
      environment,
      keyring,
      log,
      policy,
      transact,
      jobs,
      sources: bodies,
      prepare,
      ...chores,
      onAttempt,
      onAlert,
    };
  }

  const starts = {
    webhooks: async () => (await loadRole()).startWebhooksRole(roleNeeds()),
    processor: async (standIn?: boolean) =>
      (await import("./documents/processor.js")).startProcessor({
        settings,
        log,
        jobs,
        transact,
        standIn,
        processDocument: processDocument && ((document) => traced(() => processDocument(document))),
      }),
  };

  async function close(): Promise<void> {
    await Promise.all([waiting.close(), services.stopAll()]);
    await forConsole.stop();
    metrics?.unregister();
    await prisma.$disconnect();
    await pool.end();
    shares.close();
  }
  let closing: Promise<void> | undefined;

  return {
    ...jobParts.members,
    ...jobWaiting(query, waiting, jobs.getJob),
    ...createUploads({ query, transact, jobs, policy, settings }),
    /** The file behind one of our result links. */
    openResult: (link: Link) => openResult(shares.forDownloads(queryOn(pool)), keyring, link),

    ...eventPublishing<Events>(catalogue, keyring),
    ...eventReading(query, bodies),
    ...feedReading({ query, bodies, waiting, knownTypes: knownTypes(catalogue) }),
    deleteEvent,
    /** The types that an endpoint's filter can name: a job's completion and failure, and the declared types. */
    listEventTypes: (): EventType[] => catalogue.all,

    ...tenants,
    ...tenantWriting({
      transact,
      keyring,
      policy,
      getTenant: tenants.getTenant,
      onRemoved: cancelLane,
    }),
    ...endpointWriting({ keyring, policy, knownTypes: knownTypes(catalogue), onRemoved: cancelLane }),
    ...endpointMembers(query, keyring),
    ...secrets.members,
    ...apiKeyMembers(query),
    /** Counts one request that a tenant has made itself, and throws `rate_limited` past the limit. */
    checkRateLimit: (tenantId: string, action: LimitedAction) => checkRateLimit(query, tenantId, action),
    /** Runs a tenant's own request within that tenant's share of the connections. */
    onBehalfOf: shares.onBehalfOf,

    ...deliveries.members,
    ...replays,
    sendTest: testSender({ keyring, policy, secrets, catalogue, bodies, prepare, sender }),
    explain: createExplainer({ query, keyring, settings, deliveries }),
    /** The backlog over all processes, and each problem on our side. */
    status,
    /** Whether this process can do its work. It never throws, and answers within 2 s. */
    health: () => untraced(() => readHealth(pool, services.down())),

    /** Gives the database this deployment's name. For a `copy`, it first cancels what is pending and pauses every tenant. */
    adopt: (how: "moved" | "copy") => adopt(query, environment, how),

    /** Applies the migrations that the database lacks, as `docsfra migrate` does. Many processes may call it at once. */
    async migrate(): Promise<void> {
      await untraced(() => migrate(settings.databaseDirectUrl ?? url));
    },

    ...forConsole.members,

    ...eraser.members,
    /** Writes every stored secret again with the first key of `DOCSFRA_SECRET_KEY`. */
    async reencrypt({ onProgress }: { onProgress?(soFar: Reencrypted): void } = {}): Promise<Reencrypted> {
      await assertWorkersCanRead(query, keyring);
      await secrets.dropReplaced();
      return reencrypt(query, keyring, onProgress);
    },

    /** Delivers webhooks from this process, and reads uploads too if `processDocument` is set. */
    async startWorker(options: WorkerOptions = {}): Promise<void> {
      const { roles, standIn } = check(workerOptionsSchema, options);
      const { host, metricsPort } = settings;
      if (metrics && metricsPort !== undefined)
        await services.once("metrics", () => metrics.serve(host, metricsPort));
      const wanted: WorkerRole[] = roles ?? (processDocument ? ["webhooks", "processor"] : ["webhooks"]);
      await Promise.all(wanted.map((role) => services.once(role, () => starts[role](standIn))));
    },
    /** Does once what a webhook worker would have done by now. `drain` in `docsfra/testing` calls this. */
    runDueWork: ({ skipDelays = false }: { skipDelays?: boolean } = {}): Promise<void> =>
      untraced(async () => (await loadRole()).runDueWork(roleNeeds(), { skipDelays })),
    /** Finishes what is in flight, hands back the rest and closes every connection. */
    close: (): Promise<void> => (closing ??= untraced(close)),

    /** A transaction of our own, for a caller that has none. */
    transaction: transact,
    prisma,
    log,
    settings: {
      /** Throws `invalid_setting` if `PUBLIC_URL` is missing or wrong. */
      get publicUrl(): string {
        return publicUrl();
      },
      uploadIdleTimeoutMs: settings.uploadIdleTimeoutMs,
      webhookRetryDelaysS: settings.webhookRetryDelaysS,
      webhookTimeoutMs: settings.webhookTimeoutMs,
      formatsEvents: formatEvent !== undefined,
    },
  };
}
