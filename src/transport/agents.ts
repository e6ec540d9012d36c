import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import type { Deadline } from "./deadline.js";
import { dial } from "./dial.js";
import { allowReuse, limitKeptSockets } from "./keep-alive.js";
import { Failure, failureOf } from "./outcome.js";
import type { Pending } from "./resolve.js";
import { serverNameOf } from "./server-name.js";

export type Agents = { http: http.Agent; https: https.Agent };

/** The state of one request, passed to the agent. The agent sets `connecting` while it opens a connection for it. */
export type Trip = { tenant?: string; deadline: Deadline; connecting?: Omit<Pending<unknown>, "result"> };

/** Agents that connect only where the policy allows: one pair that keeps its connections, and one that does not. */
export function createAgents(network: Parameters<typeof dial>[0]) {
  const underWay = new Set<Trip>();

  async function connect(trip: Trip, host: string, port: number, startTls?: (socket: Socket) => Duplex) {
    if (!startTls && !network.policy.allowsHttp(host)) {
      throw new Failure("blocked_destination", "http is not allowed");
    }
    const { tenant, deadline } = trip;
    const dialling = dial(network, host, port, { tenant, step: () => deadline.step() });
    trip.connecting = dialling;
    const socket = await dialling.result;
    if (!startTls) return socket;

    deadline.step();
    const secured = startTls(socket).on("error", () => {});
    trip.connecting = { blame: () => undefined, cancel: () => secured.destroy(new Error("cancelled")) };
    let seen = socket.bytesRead;
    deadline.hasAdvanced = () => {
      const before = seen;
      seen = socket.bytesRead;
      return seen > before;
    };
    await once(secured, "secureConnect").catch((error) => {
      deadline.step();
      throw failureOf(error, "tls");
    });
    return secured;
  }

  function guarded<Agent extends http.Agent>(agent: Agent): Agent {
    // The https agent's own method starts TLS on a given socket, checks the name, and resumes sessions.
    const original = agent.createConnection.bind(agent);
    agent.createConnection = (options, callback) => {
      const { trip, host, port } = options as typeof options & { trip: Trip; host: string };
      const startTls = (socket: Socket) =>
        original({ ...options, socket, servername: serverNameOf(host) } as typeof options) as Duplex;
      const done = callback as (error: Error | null, socket?: Duplex) => void;
      underWay.add(trip);
      connect(trip, host, Number(port), agent instanceof https.Agent ? startTls : undefined)
        .finally(() => {
          underWay.delete(trip);
          trip.connecting = trip.deadline.hasAdvanced = undefined;
        })
        .then(
          (socket) => {
            allowReuse(socket);
            done(null, socket);
          },
          (error) => {
            forgetIfUnused(agent, options);
            done(error);
          },
        );
      return undefined;
    };
    return agent;
  }

  // `limitKeptSockets` bounds the idle sockets instead. With Node's default of 256 for each origin, we would have to
  // reconnect to a server that many tenants share after every burst.
  const maxFreeSockets = Number.POSITIVE_INFINITY;
  const pair = (keepAlive: boolean): Agents => ({
    http: guarded(new http.Agent({ keepAlive, maxFreeSockets })),
    https: guarded(new https.Agent({ keepAlive, maxFreeSockets, rejectUnauthorized: true })),
  });
  const [reusing, fresh] = [pair(true), pair(false)];
  const idle = limitKeptSockets([reusing.http, reusing.https]);

  return {
    reusing,
    fresh,
    closeOldSockets: idle.sweep,
    close() {
      idle.stop();
      for (const trip of underWay) trip.connecting?.cancel();
      for (const agent of [reusing, fresh].flatMap(Object.values)) agent.destroy();
    },
  };
}

/**
 * Prevents a leak. Node's agent adds an entry for an origin before it connects, and removes it only when a socket
 * closes, so the entry would stay for ever if no socket opened.
 */
function forgetIfUnused(agent: http.Agent, options: http.ClientRequestArgs) {
  const name = agent.getName(options);
  if (agent.sockets[name]?.length === 0) Reflect.deleteProperty(agent.sockets, name);
}
