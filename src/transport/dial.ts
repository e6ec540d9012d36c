import { connect, isIP, type Socket } from "node:net";
import type { DestinationPolicy } from "./address-guard.js";
import { OurFault } from "./blame.js";
import { Failure, failureOf } from "./outcome.js";
import { knownAddresses, type Pending, type Resolver, Unresolved, unresolved } from "./resolve.js";

/** After this long a host's next address is tried too. The earlier tries go on, and the first to connect wins. */
const NEXT_ADDRESS_MS = 250;
const MAX_ADDRESSES_PER_FAMILY = 8;

/** The tenant that a connection is for, and a function to call whenever the connection makes progress. */
export type Caller = { tenant?: string; step(): void };

/** Opens a connection to one address. */
export type Open = (address: string, port: number, caller: Caller) => Pending<Socket>;

export const openDirectly: Open = (host, port) => {
  const socket = connect({ host, port, noDelay: true });
  return {
    result: new Promise((resolve, reject) => {
      socket.once("connect", () => resolve(socket));
      socket.on("error", (error) => reject(failureOf(error, "connection_refused")));
    }),
    blame: () => undefined,
    cancel: () => socket.destroy(),
  };
};

/** Picks which reason to report when no address worked. The lowest rank wins. */
function mostTelling(reasons: (Failure | OurFault | undefined)[]): Failure | OurFault | undefined {
  const rank = (reason: Failure | OurFault | undefined) => {
    if (!reason) return 1;
    if (reason instanceof OurFault) return 0;
    if (!(reason instanceof Unresolved)) return 2;
    return reason.kind === "dns" ? 4 : 3;
  };
  return reasons.reduce((best, reason) => (rank(reason) < rank(best) ? reason : best));
}

/**
 * Connects to whichever allowed address of `host` answers first. The address checked is the one dialled.
 *
 * Node's `autoSelectFamily` cannot do this. It needs all addresses at the start, though one family's may come late
 * or never, and after a stall of the event loop it drops a connection that has succeeded.
 */
export function dial(
  { policy, resolver, open }: { policy: DestinationPolicy; resolver: Resolver; open: Open },
  host: string,
  port: number,
  caller: Caller,
): Pending<Socket> {
  const { tenant, step } = caller;
  const pending = new Set<Pending<unknown>>();
  const untried: string[] = [];
  const failures: (Failure | OurFault)[] = [];
  let lastFamily = 6;
  let timer: NodeJS.Timeout | undefined;

  let fail: (reason: Error) => void;

  function stop() {
    clearTimeout(timer);
    for (const work of pending) work.cancel();
    pending.clear();
  }

  const result = new Promise<Socket>((resolve, reject) => {
    fail = reject;

    function waitFor<Result>(work: Pending<Result>, then: (result: Result) => void) {
      pending.add(work);
      work.result
        .then(
          (value) => pending.delete(work) && then(value),
          (failure) => {
            if (!pending.delete(work)) return;
            failures.push(failure);
            tryNext();
          },
        )
        .catch(reject);
    }

    function tryNext() {
      clearTimeout(timer);
      timer = undefined;
      // The families take turns, IPv4 first.
      const other = untried.findIndex((address) => isIP(address) !== lastFamily);
      const [address] = untried.splice(Math.max(0, other), 1);
      if (address) {
        step();
        lastFamily = isIP(address);
        timer = setTimeout(tryNext, NEXT_ADDRESS_MS);
        waitFor(open(address, port, caller), (socket) => {
          stop();
          resolve(socket);
        });
      } else if (pending.size === 0) {
        reject(mostTelling([...failures, unresolved(host)]));
      }
    }

    const known = knownAddresses(host);

    function add(addresses: string[]) {
      const allowed = addresses.filter(policy.allowsAddress);
      untried.push(...allowed.slice(0, MAX_ADDRESSES_PER_FAMILY));
      if (allowed.length > 0 || addresses.length === 0) return;
      // The message names no address: tenants read it, and must not learn our network from it.
      const blocked = new Failure(
        "blocked_destination",
        "the host is, or resolves to, an address that is not public",
      );
      failures.push(known.length > 0 ? blocked : new Unresolved(blocked));
    }

    if (known.length > 0) {
      add(known);
      return tryNext();
    }
    step();
    const ipv4 = resolver.lookUp(host, 4, tenant);
    waitFor(ipv4, (addresses) => {
      add(addresses);
      tryNext();
    });
    waitFor(resolver.lookUp(host, 6, tenant), (addresses) => {
      add(addresses);
      // IPv4 gets a head start, since a receiver's allow-list is more likely to hold that address of ours.
      if (pending.has(ipv4)) timer ??= setTimeout(tryNext, NEXT_ADDRESS_MS);
      else if (!timer) tryNext();
    });
  });

  return {
    result,
    cancel() {
      stop();
      fail(new Error("cancelled"));
    },
    blame: () =>
      pending.size > 0 ? mostTelling([...failures, ...[...pending].map((work) => work.blame())]) : undefined,
  };
}
