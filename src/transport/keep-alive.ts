import type { Agent } from "node:http";
import type { Duplex } from "node:stream";

/** Node and Apache servers close an idle connection after 5 s. We close it first, so as not to write to it then. */
const IDLE_MS = 3000;

/** Idle sockets are limited because each holds a file descriptor and, with TLS, tens of kilobytes. */
const MAX_IDLE = 1000;

/**
 * Connections are replaced at this age. Only a new connection looks up its name, so an old one would miss a DNS change.
 */
const MAX_AGE_MS = 60_000;

const keptUntil = new WeakMap<Duplex, number>();

/**
 * Lets a new connection be reused. `IDLE_MS` is subtracted because a kept socket may idle that long before its next
 * request.
 */
export const allowReuse = (socket: Duplex) =>
  void keptUntil.set(socket, performance.now() + MAX_AGE_MS - IDLE_MS);

/** Makes a connection close when its current request ends. */
export const retire = (socket: Duplex) => void keptUntil.delete(socket);

/**
 * Closes kept-alive sockets that are too old, idle for too long, or too many. An agent's own `timeout` sets no limit
 * across origins, and searches all of them each time that it fires.
 */
export function limitKeptSockets(agents: Agent[]) {
  // In order of insertion, so oldest first.
  const idleSince = new Map<Duplex, number>();

  function sweep() {
    const oldest = performance.now() - IDLE_MS;
    for (const [socket, since] of idleSince) {
      if (since > oldest && idleSince.size <= MAX_IDLE) return;
      idleSince.delete(socket);
      socket.destroy();
    }
  }

  for (const agent of agents) {
    const { keepSocketAlive, reuseSocket } = agent;
    agent.keepSocketAlive = (socket) => {
      if (performance.now() >= (keptUntil.get(socket) ?? 0)) return false;
      idleSince.set(socket, performance.now());
      if (idleSince.size > 1.1 * MAX_IDLE) sweep();
      return keepSocketAlive.call(agent, socket);
    };
    agent.reuseSocket = (socket, request) => {
      idleSince.delete(socket);
      reuseSocket.call(agent, socket, request);
    };
  }
  const timer = setInterval(sweep, 1000).unref();
  return { sweep, stop: () => clearInterval(timer) };
}
