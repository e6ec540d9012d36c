// DNS queries that can be cancelled, and that move on to the next name server when one is silent.
import dns from "node:dns";

export type Family = 4 | 6;

/** A question for the name servers, which gives the records that it asks for. */
export type Question = (resolver: dns.promises.Resolver) => Promise<string[]>;

export const addressesOf =
  (name: string, family: Family): Question =>
  (resolver) =>
    family === 4 ? resolver.resolve4(name) : resolver.resolve6(name);

/** These codes mean that the name server works, but the name has no address. EBADNAME is a name that DNS cannot hold. */
const NO_ADDRESS = new Set<string | undefined>([dns.NOTFOUND, dns.NODATA, dns.BADNAME]);

/** The longest that c-ares waits before it sends a query again. */
const C_ARES_MAX_MS = 5000;

/**
 * Asks the system's name servers through c-ares. A process runs only two `dns.lookup` calls at once, so with those, two
 * names that hang would stall every other tenant, and the database's own lookup.
 */
export function createDnsQuery(repeatMs: number) {
  let servers = dns.getServers();

  /**
   * Returns the records that answer `question`, which may be none, and rejects if the servers report a failure. While
   * they are silent it asks again every `repeatMs`, starting with the next server, and still accepts a late answer to
   * an earlier try.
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
      // Each try gets a new Resolver. A reused one caches an empty answer for up to an hour, and after some quick
      // answers it stops waiting for slow ones. Node has no option to turn off either.
      const resolver = new dns.promises.Resolver({ timeout: C_ARES_MAX_MS, tries: 2 });
      const asked = order;
      order = [...order.slice(1), ...order.slice(0, 1)];
      resolver.setServers(asked);
      tries.add(resolver);
      const records = await question(resolver)
        .catch((error: NodeJS.ErrnoException) => (NO_ADDRESS.has(error.code) ? [] : Promise.reject(error)))
        .finally(() => tries.delete(resolver));
      // Later lookups start with the server order that worked, so a dead first server delays only one lookup.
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
