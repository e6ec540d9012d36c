// Builds the instance that a command runs on, from the environment, the config file and local mode.

import { randomBytes } from "node:crypto";
import {
  createDocsfra,
  type Docsfra,
  DocsfraError,
  type Options,
  type Page,
  type Paging,
  type Scope,
  type Tenant,
} from "../index.js";
import { freePort } from "../local/free-port.js";
import { enterLocalMode } from "../local/local-mode.js";
import { splitOptions } from "../options.js";
import { asOptions, readLibrarySettings, readSettings, type Settings } from "../values/settings.js";
import { loadConfig } from "./config.js";

/** A count or a search may have to read a large table. */
const COMMAND_TIMEOUT_MS = 60_000;

type Needs = {
  /** Whether the command may create a local database. A read-only command must not: it would report on an empty one. */
  create?: boolean;
  /**
   * Whether the command listens, and so reads `PORT`, `HOST` and `METRICS_PORT`. Otherwise those belong to the host.
   */
  serves?: boolean;
  /** Whether the command works without `DOCSFRA_SECRET_KEY`. Without the key, URLs are shown without their query. */
  keyless?: boolean;
};

export type Mode = { local: boolean; portGiven: boolean };

let configFile: string | undefined;
let leaving: (() => Promise<void>) | undefined;

export function useConfigFile(file: string | undefined): void {
  configFile = file;
}

/** Stops the local database if this command was the last to use it. Also called on a signal. */
export async function leaveLocalMode(): Promise<void> {
  await leaving?.();
}

/** Runs `use` with the options for `createDocsfra`, in local mode if there is no `DATABASE_URL`. */
export async function withOptions<T>(
  use: (options: Options & Settings, mode: Mode) => Promise<T>,
  { create = false, serves = false }: Needs = {},
): Promise<T> {
  const { hooks, given } = splitOptions(await loadConfig(configFile));
  const { settings: library } = readLibrarySettings(given);
  const local = !library.databaseUrl;
  const settings =
    serves || local
      ? readSettings(given)
      : { ...library, publicUrl: given.publicUrl ?? process.env.PUBLIC_URL };
  // Links contain the port and are set up before the server listens, so PORT=0 is resolved here.
  settings.port ||= await freePort();
  const mode = { local, portGiven: Boolean(String(given.port ?? process.env.PORT ?? "").trim()) };
  if (!local) return use({ ...settings, ...hooks }, mode);

  const entering = enterLocalMode(settings, { create });
  let left: Promise<void> | undefined;
  leaving = () =>
    (left ??= entering.then(
      ({ leave }) => leave(),
      () => {},
    ));
  try {
    return await use({ ...(await entering).settings, ...hooks }, mode);
  } finally {
    await leaveLocalMode();
  }
}

async function using<T>(options: Options, use: (docsfra: Docsfra) => Promise<T>): Promise<T> {
  const docsfra = await createDocsfra(asOptions(options));
  return use(docsfra).finally(docsfra.close);
}

/** Runs a short command on a migrated database. */
export function withDocsfra<T>(use: (docsfra: Docsfra) => Promise<T>, needs: Needs = {}): Promise<T> {
  return withOptions(async (given) => {
    const secretKey = given.secretKey ?? (needs.keyless ? randomBytes(32).toString("hex") : undefined);
    const options = { ...given, secretKey, metricsPort: undefined, logger: undefined, logLevel: "silent" };
    const { database, problems } = await using(options, (docsfra) => docsfra.health());
    if (database === "not_migrated" || database === "unsupported_database") {
      throw new DocsfraError(database, String(problems[0]));
    }
    // An unavailable database may be only read-only, so the command still runs, but without the long timeout.
    const patienceMs = database === "ok" ? COMMAND_TIMEOUT_MS : 0;
    return using({ ...options, databaseTimeoutMs: Math.max(patienceMs, given.databaseTimeoutMs) }, use);
  }, needs);
}

/** Every item of a list, a page at a time. */
export async function* everyItem<Item>(
  list: (paging: Paging) => Promise<Page<Item>>,
  most = Number.POSITIVE_INFINITY,
): AsyncGenerator<Item> {
  for (let cursor: string | null = null, left = most; left > 0; ) {
    const { items, next }: Page<Item> = await list({ cursor, limit: Math.min(left, 1000) });
    yield* items;
    if (!next) return;
    [cursor, left] = [next, left - items.length];
  }
}

/** The tenant with this id, or the only one with this name. */
export async function findTenant(docsfra: Docsfra, idOrName: string): Promise<Tenant> {
  const given = idOrName.trim();
  const byId = await docsfra.getTenant(given);
  if (byId) return byId;
  const named: Tenant[] = [];
  // A blank search would match every tenant, so its limit is 0.
  for await (const tenant of everyItem(
    (paging) => docsfra.listTenants({ search: given, ...paging }),
    given ? undefined : 0,
  )) {
    if (tenant.name.toLowerCase() === given.toLowerCase()) named.push(tenant);
  }
  const [tenant, other] = named;
  if (!tenant)
    throw new DocsfraError("tenant_not_found", "no tenant has this id or name; see `docsfra tenant list`");
  if (!other) return tenant;
  const ids = named.slice(0, 5).map(({ id }) => id);
  throw new DocsfraError(
    "invalid_field",
    `${named.length} tenants have this name; give an id, such as ${ids.join(", ")}`,
  );
}

export type TenantFlag = { tenant?: string };

/**
 * Like `withDocsfra`, scoped to `--tenant`. An unknown tenant is an error, so that a typo does not look like an empty
 * list.
 */
export function withScope<T>(
  { tenant }: TenantFlag,
  use: (docsfra: Docsfra, scope: Scope) => Promise<T>,
  needs?: Needs,
): Promise<T> {
  return withDocsfra(
    async (docsfra) =>
      use(docsfra, tenant === undefined ? {} : { tenantId: (await findTenant(docsfra, tenant)).id }),
    needs,
  );
}
