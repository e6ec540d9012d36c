// Puts each port that it is given 2 ms away: a TCP relay that holds every packet for 1 ms each way.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

function relay(from: Socket, to: Socket): void {
  from.setNoDelay().on("data", (bytes) => setTimeout(() => to.write(bytes), 1));
  from.on("error", () => {}).on("close", () => setTimeout(() => to.destroy(), 1));
}

const ports = [];
for (const target of process.argv.slice(2)) {
  const server = createServer((near) => {
    const far = connect(Number(target), "127.0.0.1");
    relay(near, far);
    relay(far, near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  ports.push((server.address() as AddressInfo).port);
}
process.on("disconnect", () => process.exit());
process.send?.(ports);
