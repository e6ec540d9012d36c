// A request that waits for a lock keeps its connection, so a dozen from one tenant would leave none for the others.
// Each tenant's requests therefore get a share of the pool. They wait for it here, where they hold no connection.
import { AsyncLocalStorage } from "node:async_hooks";
import { limitPerKey } from "../async/limit-per-key.js";
import { DocsfraError } from "../values/errors.js";

/** Long enough to outlast the storing of the same tenant's largest uploads. */
const MAX_WAIT_MS = 30_000;

/** Reads have a separate share, so that a tenant can still poll while its changes wait for a lock. */
export type Access = "read" | "change";

export function createPoolShares(poolSize: number) {
  // In a pool of four or more, a tenant's reads, its changes and the downloads together leave a connection free.
  const inTurn = limitPerKey(Math.max(1, Math.floor((poolSize - 1) / 3)));
  const current = new AsyncLocalStorage<string | undefined>();

  function within<T>(share: string, use: () => Promise<T>): Promise<T> {
    const since = performance.now();
    return inTurn(share, async () => {
      if (performance.now() - since > MAX_WAIT_MS) {
        throw new DocsfraError("unavailable", "the request waited too long behind earlier ones; try again");
      }
      // A transaction may run another statement on the pool. That statement is not counted, or it could wait for ever
      // for the share that its own transaction holds.
      return current.getStore() ? current.run(undefined, use) : use();
    });
  }

  return {
    /** Runs `work`, and counts each statement and transaction that it starts, even later on, against the tenant. */
    onBehalfOf: <T>(tenantId: string, access: Access, work: () => Promise<T>): Promise<T> =>
      current.run(`${access} ${tenantId}`, work),

    /** Wraps a function that holds one connection while it runs. Outside `onBehalfOf`, calls are not limited. */
    shared: <Use extends (argument: never) => Promise<unknown>>(use: Use) =>
      ((argument) => {
        const share = current.getStore();
        return share ? within(share, () => use(argument)) : use(argument);
      }) as Use,

    /** A result link names no tenant, so all downloads have one share. */
    forDownloads: <Use extends (argument: never) => Promise<unknown>>(use: Use) =>
      ((argument) => within("downloads", () => use(argument))) as Use,

    close: () => current.disable(),
  };
}
