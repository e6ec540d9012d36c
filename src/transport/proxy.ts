import { once } from "node:events";
import { request } from "node:http";
import { connect, isIP, isIPv6, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";
import { basicAuthorization } from "./basic-auth.js";
import { OurFault } from "./blame.js";
import { createControl } from "./control.js";
import type { Open } from "./dial.js";
import { Failure } from "./outcome.js";

const CONTROL_MS = 2000;

/** How proxies say that they could not reach the address: tinyproxy with 500, Squid with 503. */
const UNREACHABLE = new Set([500, 502, 503, 504]);

/**
 * Tunnels through an HTTP proxy. It is given an address that we have checked and never a name, so it cannot be led
 * past the address guard. Messages name the proxy by host and port, without its credentials.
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
      ? connectTls({ host, port, servername: isIP(host) ? undefined : host, rejectUnauthorized: true })
      : connect({ host, port });

  function refusal(status: number, target: string): Failure | OurFault {
    if (UNREACHABLE.has(status)) {
      const kind = status === 504 ? "timeout" : "connection_refused";
      return new Failure(kind, `the proxy could not connect to ${target} (${status})`);
    }
    if (status !== 401 && status !== 407) return fault(`refuses to connect to ${target} (${status})`);
    return fault(`${authorization ? "refuses our credentials" : "wants credentials"} (${status})`);
  }

  const open: Open = (address, targetPort, step) => {
    const target = `${isIPv6(address) ? `[${address}]` : address}:${targetPort}`;
    const socket = connectToProxy().setNoDelay();
    let reached = false;
    socket.once(secure ? "secureConnect" : "connect", () => {
      reached = true;
      step();
    });
    const result = new Promise<Socket>((resolve, reject) => {
      const fail = ({ code }: NodeJS.ErrnoException) =>
        reject(fault(`${reached ? "gave no HTTP answer" : "cannot be reached"} (${code})`));
      socket.on("error", fail);
      const headers = { host: target, ...(authorization && { "proxy-authorization": authorization }) };
      request({ method: "CONNECT", host, port, path: target, headers, createConnection: () => socket })
        .on("error", fail)
        .on("connect", ({ statusCode = 0 }) => {
          if (statusCode >= 200 && statusCode < 300) return resolve(socket);
          socket.destroy();
          reject(refusal(statusCode, target));
        })
        .end();
    });
    return {
      result,
      blame: () => (reached ? undefined : fault("cannot be reached (no answer)")),
      cancel: () => socket.destroy(),
    };
  };

  // This request names no destination, so a proxy that is alive refuses it at once, and calls nobody.
  const control = createControl(CONTROL_MS, (signal) => {
    const socket = connectToProxy().on("error", () => {});
    signal.addEventListener("abort", () => socket.destroy());
    socket.once("end", () => socket.destroy(new Error("closed")));
    socket.write("CONNECT HTTP/1.1\r\n\r\n");
    return once(socket, "data", { signal });
  });

  return {
    open,
    /** A tunnel that is silent or breaks looks the same whether the receiver failed or the proxy did. This asks. */
    async assertAlive(): Promise<void> {
      if (!(await control.passes())) throw fault("does not answer");
    },
    close: control.close,
  };
}
