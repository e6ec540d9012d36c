import { CONNREFUSED } from "node:dns";
import { readFileSync } from "node:fs";
import { isIP } from "node:net";
import { type DestinationPolicy, isLocalhost } from "./address-guard.js";
import { OurFault } from "./blame.js";
import { createControl } from "./control.js";
import { addressesOf, createDnsQuery, type Family, type Question } from "./dns-query.js";
import { createOutageCheck } from "./outage.js";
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
  readonly host: string;
  readonly code: string | undefined;

  constructor(host: string, { kind, message }: Failure, code?: string) {
    super(kind, message);
    this.host = host;
    this.code = code;
  }
}

export const unresolved = (host: string, code?: string) =>
  new Unresolved(host, new Failure("dns", `${host} did not resolve (${code ?? "it has no address"})`), code);

/** A control may run after a request's time is up, and must end well within its lease. */
const MAX_CONTROL_MS = 5000;

/** Every resolver that serves public names can answer this, and no tenant has a say in it. */
const ROOT_SERVERS: Question = (resolver) => resolver.resolveNs(".");

export type Resolver = ReturnType<typeof createResolver>;

/** Looks names up, and tells a name that is broken from an outage of our own resolver. */
export function createResolver(policy: DestinationPolicy, timeoutMs: number) {
  const repeatMs = timeoutMs / 5;
  const query = createDnsQuery(repeatMs);
  const joinable = new Map<string, { lookup: Pending<string[]>; users: number }>();

  // A DNS firewall may answer with the address of its block page, so only an address that we may call counts.
  const isUsable = (addresses: string[]) => addresses.some(policy.allowsAddress);

  const timing = { limitMs: Math.min(timeoutMs / 2, MAX_CONTROL_MS) };
  const outage = createOutageCheck(timing);
  const knowsRoot = createControl(timing, async (signal) => {
    if ((await query(ROOT_SERVERS, signal)).length === 0) throw new Error("the root has no name servers");
  });
  const listens = createControl(timing, (signal) =>
    query(ROOT_SERVERS, signal).catch((error) => error.code === CONNREFUSED && Promise.reject(error)),
  );

  const stillResolves = (name: string, family: Family) => async (signal: AbortSignal) => {
    if (!isUsable(await query(addressesOf(name, family), signal))) throw unresolved(name);
  };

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
      blame: () => unresolved(name, "no answer"),
      cancel() {
        onOld();
        abort.abort();
      },
    };
  }

  return {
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
          if (isUsable(addresses))
            outage.noteSuccess({ tenant, destination: name }, stillResolves(name, family));
          return addresses;
        }),
        blame: shared.lookup.blame,
        cancel: () => --shared.users === 0 && shared.lookup.cancel(),
      };
    },

    /** Throws `OurFault` if it is our resolver's fault that a request got no address. */
    async assertSound({ host, code }: Unresolved, tenant: string | undefined, startedAt: number) {
      if (code === CONNREFUSED && !(await listens.passes())) {
        throw new OurFault(`our DNS resolver cannot be reached (${code})`);
      }
      // A resolver that has lost the world still has the root in its cache, but then it fails other names rather
      // than denying that they exist. So the root speaks only for a resolver that has answered.
      const seemsSound = code === undefined ? knowsRoot.passes : undefined;
      if (await outage.isOutage({ tenant, destination: host }, startedAt, seemsSound)) {
        const why = code ?? "it gives no public address";
        throw new OurFault(`our DNS resolver fails for several tenants' names, and resolves none (${why})`);
      }
    },

    close() {
      for (const check of [outage, knowsRoot, listens]) check.close();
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

/** Not through the thread pool, which the host's own work may fill while the receiver's time runs. */
function readHostsFile(): string {
  try {
    return readFileSync("/etc/hosts", "utf8");
  } catch {
    return "";
  }
}
