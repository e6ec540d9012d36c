import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { isIP } from "node:net";
import { isLocalhost } from "./address-guard.js";
import { OurFault } from "./blame.js";
import { createControl } from "./control.js";
import { createDnsQuery, type Family } from "./dns-query.js";
import { Failure } from "./outcome.js";

/** Something that a connection waits for. */
export type Pending<Result> = {
  /** Rejects with a `Failure` or an `OurFault`. */
  result: Promise<Result>;
  /** Whose fault it is if the time runs out now. Undefined for a plain timeout. */
  blame(): Failure | OurFault | undefined;
  cancel(): void;
};

export type Resolver = ReturnType<typeof createResolver>;

/** Looks names up, and tells a name that is broken from an outage of our own resolver. */
export function createResolver(timeoutMs: number) {
  const repeatMs = timeoutMs / 5;
  const query = createDnsQuery(repeatMs);
  // No cache holds a new name, so any answer, "no such name" included, shows that the resolver reaches the world.
  const control = createControl(timeoutMs / 2, (signal) => query(`${randomUUID()}.example.com`, 4, signal));
  const joinable = new Map<string, { lookup: Pending<string[]>; users: number }>();

  function start(name: string, family: Family, onOld: () => void): Pending<string[]> {
    const abort = new AbortController();
    const theirs = (why: string) => new Failure("dns", `${name} did not resolve (${why})`);
    const ours = (why: string) =>
      new OurFault(`our DNS resolver fails for a control name as well as for the receiver's (${why})`);

    // The control starts early, so that the verdict on a silent name is ready when the time runs out.
    let resolverWorks = false;
    const slow = setTimeout(async () => {
      onOld();
      resolverWorks = await control.passes();
    }, repeatMs);

    const result = query(name, family, abort.signal)
      .catch(async (error) => {
        if (abort.signal.aborted || !(await control.passes())) throw ours(error.code);
        resolverWorks = true;
        // The resolver may have come back between the failure and the control.
        return query(name, family, abort.signal).catch(({ code }) => Promise.reject(theirs(code)));
      })
      .finally(() => {
        clearTimeout(slow);
        onOld();
      });
    return {
      result,
      blame: () => (resolverWorks ? theirs : ours)("no answer"),
      cancel() {
        onOld();
        abort.abort();
      },
    };
  }

  return {
    /** Callers that ask for one name at about the same time share a query. Each must `cancel` once. */
    lookUp(name: string, family: Family): Pending<string[]> {
      const key = `${family} ${name}`;
      const forget = () => joinable.get(key) === shared && joinable.delete(key);
      const shared: { lookup: Pending<string[]>; users: number } = joinable.get(key) ?? {
        lookup: start(name, family, forget),
        users: 0,
      };
      joinable.set(key, shared);
      shared.users++;
      return { ...shared.lookup, cancel: () => --shared.users === 0 && shared.lookup.cancel() };
    },
    close: control.close,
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
