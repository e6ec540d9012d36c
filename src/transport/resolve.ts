import dns from "node:dns";
import { readFile } from "node:fs/promises";
import { isIP } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { isLocalhost } from "./address-guard.js";

/** Some name servers never answer for one of the two families. */
const SECOND_FAMILY_MS = 200;

/**
 * Resolves names without `dns.lookup`. A process runs only two of those at once, so two names that hang
 * would stall every other tenant, and the database's own lookup.
 */
export function createResolver() {
  const resolver = new dns.promises.Resolver({ timeout: 2000, tries: 2 });
  resolver.setServers(dns.getServers());
  const underWay = new Map<string, Promise<string[]>>();

  async function resolve(name: string): Promise<string[]> {
    const listed = await fromHostsFile(name.replace(/\.$/, ""));
    if (listed.length > 0) return listed;
    const found: string[][] = [[], []];
    const queries = [resolver.resolve4(name), resolver.resolve6(name)].map(async (query, family) => {
      found[family] = await query;
    });
    await Promise.any(queries).catch((all: AggregateError) => Promise.reject(all.errors[0]));
    await Promise.race([Promise.allSettled(queries), sleep(SECOND_FAMILY_MS, null, { ref: false })]);
    return found.flat();
  }

  return {
    /** Callers that ask for one name at the same time share a query. */
    resolve(name: string): Promise<string[]> {
      const answer = underWay.get(name) ?? resolve(name).finally(() => underWay.delete(name));
      underWay.set(name, answer);
      return answer;
    },
    close: () => resolver.cancel(),
  };
}

async function fromHostsFile(name: string): Promise<string[]> {
  if (isLocalhost(name)) return ["127.0.0.1", "::1"];
  const hosts = await readFile("/etc/hosts", "utf8").catch(() => "");
  return hosts.split("\n").flatMap((line) => {
    const [address = "", ...names] = line.replace(/#.*/, "").trim().toLowerCase().split(/\s+/);
    return names.includes(name) && isIP(address) ? address : [];
  });
}
