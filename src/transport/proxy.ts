import { once } from "node:events";
import { ClientRequest } from "node:http";
import { connect, isIPv6, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";
import { basicAuthorization } from "./basic-auth.js";
import { OurFault } from "./blame.js";
import { createControl } from "./control.js";
import type { Open } from "./dial.js";
import { createOutageCheck } from "./outage.js";
import { Failure } from "./outcome.js";
import type { Pending } from "./resolve.js";
import { serverNameOf } from "./server-name.js";

const CONTROL_MS = 2000;

/** How proxies say that they could not reach the address: tinyproxy with 500, Squid with 503. */
const UNREACHABLE = new Set([500, 502, 503, 504]);

/** A tunnel that is opened as a control reaches a tenant's server, so that happens at most once in this time. */
const TUNNEL_CONTROL_EVERY_MS = 1000;

/** The proxy would not open a tunnel. `answer` is its status, or the error's code if it gave none. */
class Refused extends Failure {
  readonly target: string;
  readonly answer: number | string | undefined;

  constructor(target: string, answer: Refused["answer"]) {
    super("blocked_destination", `the sender's proxy refuses to connect to ${target} (${answer})`);
    this.target = target;
    this.answer = answer;
  }
}

function refusal(target: string, status: number): Failure {
  if (!UNREACHABLE.has(status)) return new Refused(target, status);
  const kind = status === 504 ? "timeout" : "connection_refused";
  return new Failure(kind, `the proxy could not connect to ${target} (${status})`);
}

/**
 * Tunnels through an HTTP proxy. It is given an address that we have checked and never a name, so it cannot be led
 * past the address guard. Messages for the operator name the proxy by host and port, without its credentials.
 */
export function createProxy(proxyUrl: string) {
  const url = URL.canParse(proxyUrl) ? new URL(proxyUrl) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Error("WEBHOOK_PROXY_URL must be an http or https URL");
  const secure = url.protocol === "https:";
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const port = Number(url.port) || (secure ? 443 : 80);
  const authorization = basicAuthorization(url);
  const fault = (what: string) => new OurFault(`the proxy ${url.hostname}:${port} ${what}`);

  const connectToProxy = (): Socket =>
    secure
      ? connectTls({ host, port, servername: serverNameOf(host), rejectUnauthorized: true })
      : connect({ host, port });

  function tunnel(target: string, step = () => {}): Pending<Socket> {
    const socket = connectToProxy().setNoDelay();
    let reached = false;
    socket.once(secure ? "secureConnect" : "connect", () => {
      reached = true;
      step();
    });
    const result = new Promise<Socket>((resolve, reject) => {
      const fail = ({ code }: NodeJS.ErrnoException) =>
        reject(reached ? new Refused(target, code) : fault(`cannot be reached (${code})`));
      socket.on("error", fail);
      const headers = { Host: target, ...(authorization && { "Proxy-Authorization": authorization }) };
      // Not `http.request`, which a host's tracing replaces with one that adds headers.
      new ClientRequest({
        method: "CONNECT",
        host,
        port,
        path: target,
        headers,
        createConnection: () => socket,
      })
        .on("error", fail)
        .on("connect", ({ statusCode = 0 }) => {
          if (statusCode >= 200 && statusCode < 300) return resolve(socket);
          socket.destroy();
          reject(refusal(target, statusCode));
        })
        .end();
    });
    return {
      result,
      blame: () => (reached ? undefined : fault("cannot be reached (no answer)")),
      cancel: () => socket.destroy(),
    };
  }

  const outage = createOutageCheck({ limitMs: CONTROL_MS, keepPassMs: TUNNEL_CONTROL_EVERY_MS });

  /** A proxy that tries the address and cannot reach it has not refused us. */
  const stillServes = (target: string) => (signal: AbortSignal) => {
    const { result, cancel } = tunnel(target);
    signal.addEventListener("abort", cancel);
    return result.catch(
      (error) => (error instanceof Refused || error instanceof OurFault) && Promise.reject(error),
    );
  };

  const open: Open = (address, targetPort, { tenant, step }) => {
    const target = `${isIPv6(address) ? `[${address}]` : address}:${targetPort}`;
    const opening = tunnel(target, step);
    const result = opening.result.then((socket) => {
      outage.noteSuccess({ tenant, destination: target }, stillServes(target));
      return socket;
    });
    return { ...opening, result };
  };

  // This request names no destination, so a proxy that is alive refuses it at once, and calls nobody.
  const alive = createControl({ limitMs: CONTROL_MS }, (signal) => {
    const socket = connectToProxy().on("error", () => {});
    signal.addEventListener("abort", () => socket.destroy());
    socket.once("end", () => socket.destroy(new Error("closed")));
    socket.write("CONNECT HTTP/1.1\r\n\r\n");
    return once(socket, "data", { signal });
  });

  async function assertAlive(): Promise<void> {
    if (!(await alive.passes()) && !(await outage.anyWorks())) throw fault("does not answer");
  }

  return {
    open,

    /** Throws `OurFault` if it is the proxy's fault that a request failed. */
    async assertSound(failure: Failure, tenant: string | undefined, startedAt: number): Promise<void> {
      // A tunnel that is silent or breaks looks the same whether the receiver failed or the proxy did.
      if (failure.kind === "timeout" || failure.kind === "connection_reset") return assertAlive();
      if (!(failure instanceof Refused)) return;
      const { target, answer } = failure;
      if (typeof answer !== "number") await assertAlive();
      // Some proxies also give these for a destination that they forbid.
      if ((answer === 401 || answer === 407) && !(await outage.anyWorks())) {
        throw fault(`${authorization ? "refuses our credentials" : "wants credentials"} (${answer})`);
      }
      if (await outage.isOutage({ tenant, destination: target }, startedAt)) {
        throw fault(`refuses several tenants' destinations, and serves none (${answer})`);
      }
    },

    close() {
      alive.close();
      outage.close();
    },
  };
}
