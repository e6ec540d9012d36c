// Sends through WEBHOOK_PROXY_URL, and tells the proxy's failures from a receiver's. For that it uses controls:
// requests made only to test the proxy (see ./control.ts and ./outage.ts).
import { once } from "node:events";
import { ClientRequest } from "node:http";
import { connect, isIPv6, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";
import { basicAuthorization } from "./basic-auth.js";
import { OurFault } from "./blame.js";
import { createControl, NO_ANSWER } from "./control.js";
import type { Open } from "./dial.js";
import { createOutageCheck, type Witness, type WorkingOrigins } from "./outage.js";
import { Failure } from "./outcome.js";
import { hostOf, type Pending, type Resolver } from "./resolve.js";
import { serverNameOf } from "./server-name.js";

/** How long each check of the proxy may take. */
const CONTROL_MS = 2000;

/** How proxies say that they could not reach the address: tinyproxy with 500, Squid with 503. */
const UNREACHABLE = new Set([500, 502, 503, 504]);

/** A tunnel that we open to check the proxy reaches a tenant's server, so that happens at most once in this time. */
const TUNNEL_CONTROL_EVERY_MS = 1000;

/** No name under `.invalid` exists, so a tunnel to this target tests our credentials and reaches nobody. */
const NOWHERE = "docsfra.invalid.:443";

const targetOf = (address: string, port: number) => `${isIPv6(address) ? `[${address}]` : address}:${port}`;
const portOf = (url: URL) => Number(url.port) || (url.protocol === "https:" ? 443 : 80);

/** The proxy would not open a tunnel. `answer` is its status, or the error's code if it gave none. */
class Refused extends Failure {
  readonly answer: number | string | undefined;

  constructor(target: string, answer: Refused["answer"]) {
    super("blocked_destination", `the sender's proxy refuses to connect to ${target} (${answer})`);
    this.answer = answer;
  }
}

const wantsCredentials = (error: unknown) =>
  error instanceof Refused && (error.answer === 401 || error.answer === 407);

function refusal(target: string, status: number): Failure {
  if (!UNREACHABLE.has(status)) return new Refused(target, status);
  const kind = status === 504 ? "timeout" : "connection_refused";
  return new Failure(kind, `the proxy could not connect to ${target} (${status})`);
}

/**
 * Tunnels through an HTTP proxy. The proxy is given an address that we have checked and never a tenant's name, so it
 * cannot be led past the address guard. Error messages name the proxy by host and port, without its credentials.
 */
export function createProxy(proxyUrl: string, resolver: Resolver, workingOrigins: WorkingOrigins) {
  const url = URL.canParse(proxyUrl) ? new URL(proxyUrl) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Error("WEBHOOK_PROXY_URL must be an http or https URL");
  const secure = url.protocol === "https:";
  const [host, port] = [hostOf(url), portOf(url)];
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
      // We avoid `http.request`, which a host's tracing replaces with one that adds headers.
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

  /** Opens a tunnel only to see what the proxy says. It is closed when `signal` aborts. */
  function tryTunnel(target: string, signal: AbortSignal): Promise<Socket> {
    const { result, cancel } = tunnel(target);
    signal.addEventListener("abort", cancel);
    return result;
  }

  /**
   * The addresses of origins that have worked before. An origin with no allowed address now is left out, since it can
   * tell us nothing about the proxy.
   */
  async function workingTargets(): Promise<Witness[]> {
    const lookups = (await workingOrigins()).map(async ({ tenant, origin }) => {
      const receiver = new URL(origin);
      const address = await resolver.addressOf(hostOf(receiver), AbortSignal.timeout(CONTROL_MS));
      return { tenant, destination: targetOf(address, portOf(receiver)) };
    });
    return (await Promise.allSettled(lookups)).flatMap((one) =>
      one.status === "fulfilled" ? one.value : [],
    );
  }

  const outage = createOutageCheck({
    timing: { limitMs: CONTROL_MS, keepPassMs: TUNNEL_CONTROL_EVERY_MS },
    // A proxy that tries the address and cannot reach it has not refused us.
    probe: (target, signal) =>
      tryTunnel(target, signal).catch(
        (error) => (error instanceof Refused || error instanceof OurFault) && Promise.reject(error),
      ),
    recall: workingTargets,
  });

  const open: Open = (address, targetPort, { tenant, step }) => {
    const target = targetOf(address, targetPort);
    const opening = tunnel(target, step);
    const result = opening.result.then((socket) => {
      outage.noteSuccess({ tenant, destination: target });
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

  // Some proxies also ask for credentials when they forbid a destination, so we try ours on one that is no tenant's.
  const credentials = createControl({ limitMs: CONTROL_MS }, (signal) =>
    tryTunnel(NOWHERE, signal).catch((error) => wantsCredentials(error) && Promise.reject(error)),
  );

  /** A timeout is not a refusal: the proxy may have let us in, and be slow to find that the name does not exist. */
  const refusesCredentials = async () => ![null, NO_ANSWER].includes(await credentials.failure());

  /**
   * Throws if the proxy is down. Some working proxies ignore the malformed `alive` request, so tunnels must be
   * failing too.
   */
  async function assertAlive(startedAt: number): Promise<void> {
    if (await alive.passes()) return;
    if (await outage.isOutage(startedAt, async () => true)) throw fault("does not answer");
  }

  return {
    open,

    /** Throws `OurFault` if it is the proxy's fault that a request failed. */
    async assertSound(failure: Failure, startedAt: number): Promise<void> {
      // A tunnel that is silent or breaks looks the same whether the receiver failed or the proxy did.
      if (failure.kind === "timeout" || failure.kind === "connection_reset") return assertAlive(startedAt);
      if (!(failure instanceof Refused)) return;
      const { answer } = failure;
      if (typeof answer !== "number") await assertAlive(startedAt);
      if (wantsCredentials(failure)) {
        if (!(await outage.isOutage(startedAt, refusesCredentials))) return;
        throw fault(`${authorization ? "refuses our credentials" : "wants credentials"} (${answer})`);
      }
      if (await outage.isOutage(startedAt, async () => false)) {
        throw fault(`refuses several tenants' destinations, and serves none (${answer})`);
      }
    },

    close() {
      for (const check of [alive, credentials, outage]) check.close();
    },
  };
}
