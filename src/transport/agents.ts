import http from "node:http";
import https from "node:https";
import { isIP, type LookupFunction } from "node:net";
import type { DestinationPolicy } from "./address-guard.js";
import { limitIdleSockets } from "./idle-sockets.js";
import { createResolver } from "./resolve.js";

/** Before a host's next address is tried. Node's 250 ms would give up on a distant host, or after one lost packet. */
const ADDRESS_MS = 2500;

export type Agents = { http: http.Agent; https: https.Agent };

const failure = (code: string, message: string) => Object.assign(new Error(message), { code });

/** Agents that connect only to addresses that the policy allows. The address checked is the one dialled. */
export function createAgents(policy: DestinationPolicy) {
  const resolver = createResolver();

  function permitted(addresses: string[]): string[] {
    // The message names no address: tenants read it, and must not learn our network from it.
    if (addresses.length > 0 && addresses.every(policy.allowsAddress)) return addresses;
    throw failure("BLOCKED", "the host is, or resolves to, an address that is not public");
  }

  const lookup: LookupFunction = (name, _options, callback) => {
    resolver
      .resolve(name)
      .then(permitted, (error) => Promise.reject(failure("DNS", `${name} did not resolve (${error.code})`)))
      .then(
        (addresses) =>
          callback(
            null,
            addresses.map((address) => ({ address, family: isIP(address) })),
          ),
        (error) => callback(error, []),
      );
  };

  function guarded<Agent extends http.Agent>(agent: Agent, allowsScheme: (host: string) => boolean): Agent {
    const connect = agent.createConnection.bind(agent);
    agent.createConnection = (options, callback) => {
      const host = options.host ?? "";
      if (!allowsScheme(host)) throw failure("BLOCKED", "http is not allowed");
      // Node does not call `lookup` for a literal.
      if (isIP(host)) permitted([host]);
      return connect(options, callback);
    };
    return agent;
  }

  const pair = (keepAlive: boolean): Agents => {
    const options = { keepAlive, lookup, autoSelectFamily: true, autoSelectFamilyAttemptTimeout: ADDRESS_MS };
    return {
      http: guarded(new http.Agent(options), policy.allowsHttp),
      https: guarded(new https.Agent({ ...options, rejectUnauthorized: true }), () => true),
    };
  };
  const [reusing, fresh] = [pair(true), pair(false)];
  const stopSweeping = limitIdleSockets([reusing.http, reusing.https]);

  return {
    reusing,
    fresh,
    close() {
      stopSweeping();
      resolver.close();
      for (const agent of [reusing, fresh].flatMap(Object.values)) agent.destroy();
    },
  };
}
