import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";

/** Below the ports that a system hands out by itself, and above those that browsers and `fetch` refuse. */
const [FIRST, END] = [20_000, 32_768];

/**
 * A loopback port on which nothing listens until the caller does, however much later that is. One that the system
 * chose could be handed to any other listener meanwhile.
 */
export async function reservePort(): Promise<number> {
  for (;;) {
    const port = randomInt(FIRST, END);
    // The UDP port of the same number is the reservation: every process sees it, and it ends with this one.
    const reservation = createSocket("udp4").unref();
    try {
      await once(reservation.bind(port, "127.0.0.1"), "listening");
      const probe = createServer().listen(port, "127.0.0.1");
      await once(probe, "listening");
      await once(probe.close(), "close");
      return port;
    } catch (error) {
      reservation.close();
      if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    }
  }
}
