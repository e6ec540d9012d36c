import dns from "node:dns";

export type Family = 4 | 6;

/** A question for the name servers, which gives the records that it asks for. */
export type Question = (resolver: dns.promises.Resolver) => Promise<string[]>;

export const addressesOf =
  (name: string, family: Family): Question =>
  (resolver) =>
    family === 4 ? resolver.resolve4(name) : resolver.resolve6(name);

/** The name server did its work, and the name has no address. EBADNAME is a name that DNS cannot hold. */
const NO_ADDRESS = new Set<string | undefined>([dns.NOTFOUND, dns.NODATA, dns.BADNAME]);

/** The longest that c-ares waits before it sends a query again. */
const C_ARES_MAX_MS = 5000;

/**
 * Asks the system's name servers through c-ares, and not `dns.lookup`. A process runs only two of those at once,
 * so two names that hang would stall every other tenant, and the database's own lookup.
 */
export function createDnsQuery(repeatMs: number) {
  let servers = dns.getServers();

  /**
   * The records that answer `question`, which may be none. Rejects if the servers report a failure. While they are silent it asks
   * again every `repeatMs`, the next server first, and still takes a late answer to an earlier try.
   */
  return function query(question: Question, signal: AbortSignal): Promise<string[]> {
    const tries = new Set<dns.promises.Resolver>();
    let order = servers;
    let timer: NodeJS.Timeout | undefined;

    function stop() {
      clearTimeout(timer);
      for (const resolver of tries) resolver.cancel();
    }

    async function ask(): Promise<string[]> {
      // A new one each time. A Resolver keeps an empty answer for up to an hour, and after some quick answers it
      // stops waiting for slow ones. Node can switch off neither.
      const resolver = new dns.promises.Resolver({ timeout: C_ARES_MAX_MS, tries: 2 });
      const asked = order;
      order = [...order.slice(1), ...order.slice(0, 1)];
      resolver.setServers(asked);
      tries.add(resolver);
      const records = await question(resolver)
        .catch((error: NodeJS.ErrnoException) => (NO_ADDRESS.has(error.code) ? [] : Promise.reject(error)))
        .finally(() => tries.delete(resolver));
      // So that a dead first server delays only one lookup.
      servers = asked;
      return records;
    }

    return new Promise<string[]>((resolve, reject) => {
      function keepAsking() {
        timer = setTimeout(keepAsking, repeatMs);
        ask().then(resolve, (error) => error.code === dns.TIMEOUT || reject(error));
      }
      signal.throwIfAborted();
      signal.addEventListener("abort", () => reject(signal.reason));
      keepAsking();
    }).finally(stop);
  };
}
