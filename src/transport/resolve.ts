import { NODATA } from "node:dns";
import { readFileSync } from "node:fs";
import { isIP } from "node:net";
import { type DestinationPolicy, isLocalhost } from "./address-guard.js";
import { OurFault } from "./blame.js";
import { createControl, NO_ANSWER } from "./control.js";
import { addressesOf, createDnsQuery, type Family, type Question } from "./dns-query.js";
import { createOutageCheck, type WorkingOrigins } from "./outage.js";
import { Failure } from "./outcome.js";

/** Something that a connection waits for. */
export type Pending<Result> = {
  /** Rejects with a `Failure` or an `OurFault`. */
  result: Promise<Result>;
  /** Whose fault it is if the time runs out now. Undefined for a plain timeout. */
  blame(): Failure | OurFault | undefined;
  cancel(): void;
};

/** DNS gave no address that we may call. `code` says how the name servers failed, unless they answered. */
export class Unresolved extends Failure {
  readonly code: string | undefined;

  constructor({ kind, message }: Failure, code?: string) {
    super(kind, message);
    this.code = code;
  }
}

export const unresolved = (host: string, code?: string) =>
  new Unresolved(new Failure("dns", `${host} did not resolve (${code ?? "it has no address"})`), code);

/**
 * The limit on a check of our resolver. The check may start after a request has timed out, and must end well within the
 * delivery's lease.
 */
const MAX_CONTROL_MS = 5000;

/**
 * A query for the root name servers tests our resolver. Nearly every resolver can answer it, and no tenant can affect
 * it.
 */
const ROOT_SERVERS: Question = (resolver) => resolver.resolveNs(".");

/** If names resolve but the root query has failed, it is repeated after this long, in case the failure was chance. */
const ASK_ROOT_AGAIN_MS = 60_000;

export const hostOf = (url: URL) => url.hostname.replace(/^\[|\]$/g, "");

export type Resolver = ReturnType<typeof createResolver>;

/** Looks names up, and tells a name that is broken from an outage of our own resolver. */
export function createResolver(policy: DestinationPolicy, timeoutMs: number, workingOrigins: WorkingOrigins) {
  const repeatMs = timeoutMs / 5;
  const query = createDnsQuery(repeatMs);
  const joinable = new Map<string, { lookup: Pending<string[]>; users: number }>();

  /**
   * One allowed address of `host`. A DNS firewall may answer with the private address of its block page, which does not
   * count.
   */
  async function addressOf(host: string, signal: AbortSignal): Promise<string> {
    const known = knownAddresses(host);
    for (const family of [4, 6] as const) {
      const addresses = known.length > 0 ? known : await query(addressesOf(host, family), signal);
      const address = addresses.find(policy.allowsAddress);
      if (address) return address;
    }
    throw unresolved(host);
  }

  const timing = { limitMs: Math.min(timeoutMs / 2, MAX_CONTROL_MS) };
  const outage = createOutageCheck({
    timing,
    probe: addressOf,
    recall: async () =>
      (await workingOrigins())
        .map(({ tenant, origin }) => ({ tenant, destination: hostOf(new URL(origin)) }))
        .filter(({ destination }) => knownAddresses(destination).length === 0),
  });

  const root = createControl(timing, async (signal) => {
    if ((await query(ROOT_SERVERS, signal)).length === 0) throw unresolved("the root", NODATA);
  });
  /** The result of the root query at a time when names resolved. Some working resolvers never answer that query. */
  let usualRoot: { failure: string | null } | undefined;
  let rootAskedAt = Number.NEGATIVE_INFINITY;

  function noteSuccess(name: string, tenant: string | undefined) {
    outage.noteSuccess({ tenant, destination: name });
    root.forgetFailure();
    if (usualRoot?.failure === null || performance.now() - rootAskedAt < ASK_ROOT_AGAIN_MS) return;
    rootAskedAt = performance.now();
    void root.failure().then((failure) => {
      usualRoot = { failure };
    });
  }

  /**
   * Whether the root query now fails in a way that it did not while the resolver worked. If we have not yet seen the
   * resolver work, the root query must fail with the same `code` as the name did.
   */
  async function hasLostRoot(code: string | undefined): Promise<boolean> {
    const failure = await root.failure();
    return failure !== null && (usualRoot ? failure !== usualRoot.failure : failure === code);
  }

  function start(name: string, family: Family, onOld: () => void): Pending<string[]> {
    const abort = new AbortController();
    const slow = setTimeout(onOld, repeatMs);
    return {
      result: query(addressesOf(name, family), abort.signal)
        .catch(({ code }) => Promise.reject(unresolved(name, code)))
        .finally(() => {
          clearTimeout(slow);
          onOld();
        }),
      blame: () => unresolved(name, NO_ANSWER),
      cancel() {
        onOld();
        abort.abort();
      },
    };
  }

  return {
    addressOf,

    /** Callers that ask for one name at about the same time share a query. Each must `cancel` once. */
    lookUp(name: string, family: Family, tenant: string | undefined): Pending<string[]> {
      const key = `${family} ${name}`;
      const forget = () => joinable.get(key) === shared && joinable.delete(key);
      const shared: { lookup: Pending<string[]>; users: number } = joinable.get(key) ?? {
        lookup: start(name, family, forget),
        users: 0,
      };
      joinable.set(key, shared);
      shared.users++;
      return {
        result: shared.lookup.result.then((addresses) => {
          if (addresses.some(policy.allowsAddress)) noteSuccess(name, tenant);
          return addresses;
        }),
        blame: shared.lookup.blame,
        cancel: () => --shared.users === 0 && shared.lookup.cancel(),
      };
    },

    /** Throws `OurFault` if it is our resolver's fault that a request got no address. */
    async assertSound({ code }: Unresolved, startedAt: number): Promise<void> {
      if (await outage.isOutage(startedAt, () => hasLostRoot(code))) {
        throw new OurFault(
          `our DNS resolver fails for every name that we try (${code ?? "no public address"})`,
        );
      }
    },

    close() {
      outage.close();
      root.close();
    },
  };
}

/** The addresses that a host has without DNS: as a literal, as localhost, or in the hosts file. */
export function knownAddresses(host: string): string[] {
  if (isIP(host)) return [host];
  if (isLocalhost(host)) return ["127.0.0.1", "::1"];
  const name = host.replace(/\.$/, "");
  const hosts = readHostsFile().toLowerCase();
  if (!hosts.includes(name)) return [];
  return hosts.split("\n").flatMap((line) => {
    const [address = "", ...names] = line.replace(/#.*/, "").trim().split(/\s+/);
    return names.includes(name) && isIP(address) ? address : [];
  });
}

/** The read is synchronous, because the host's own work may fill the thread pool while the request's timeout runs. */
function readHostsFile(): string {
  try {
    return readFileSync("/etc/hosts", "utf8");
  } catch {
    return "";
  }
}
