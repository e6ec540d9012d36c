import { connect, createServer } from "node:net";
import { expect, test } from "vitest";
import { deferred } from "../../src/async/deferred.js";
import { COMPLETION } from "../support/app.js";
import { listen } from "../support/receiver.js";
import { NEVER_MS, startUploads } from "./support.js";

/** The dependencies of a processor whose database connection the test can break. */
async function throughLink(app) {
  const database = new URL(app.url);
  const link = { down: false, losesAnswer: (_bytes) => false };
  const { port, sockets } = await listen(
    createServer((client) => {
      if (link.down) return client.destroy();
      const server = connect(Number(database.port), database.hostname).on("error", () => {});
      client.on("close", () => server.destroy()).pipe(server);
      server.on("close", () => client.destroy());
      server.on("data", (bytes) => (link.losesAnswer(bytes) ? client.destroy() : client.write(bytes)));
    }),
  );
  const databaseUrl = Object.assign(new URL(app.url), { host: `127.0.0.1:${port}` }).href;
  const { transaction } = await app.instance({ databaseUrl });
  function cut() {
    link.down = true;
    for (const socket of sockets) socket.destroy();
  }
  return { link, cut, needs: { settings: { ...app.parsedSettings, databaseUrl }, transact: transaction } };
}

test("an outage of the database that outlasts a lease costs no try and no second reading", async () => {
  const [app, release, started] = [await startUploads(), deferred(), []];
  const { link, cut, needs } = await throughLink(app);
  const processor = await app.process(() => started.push(1) && release.promise, {}, needs);
  const [id] = await app.submitIds("a");
  await expect.poll(() => started.length).toBe(1);
  cut();
  release.resolve(COMPLETION);
  await expect.poll(() => app.logged("a statement will be tried again")).toHaveLength(1);
  await expect.poll(processor.isUp).toBe(false);
  await app.sql("update docsfra.uploads set lease_until = now()");
  link.down = false;
  await expect.poll(() => app.logged("document processed")).toMatchObject([{ job: id, try: 1 }]);
  expect([started.length, app.logged("lease ran out")]).toEqual([1, []]);
  await expect.poll(processor.isUp).toBe(true);
});

test("a claim whose answer is lost costs no try", async () => {
  const app = await startUploads();
  const [id] = await app.submitIds("a");
  const { link, needs } = await throughLink(app);
  let lost = 0;
  link.losesAnswer = (bytes) => bytes.includes(id) && ++lost === 1;
  await app.process(() => COMPLETION, {}, needs);
  await expect.poll(() => app.logged("document processed")).toMatchObject([{ job: id, try: 1 }]);
  expect(app.logged("the processor worker failed")).toHaveLength(1);
});

test("a processor that freezes before its commit does not keep the job from others", async () => {
  const app = await startUploads({ processorRetryDelaysS: [0.01] });
  const [frozen, thaw] = [deferred(), deferred()];
  let transactions = 0;
  const transact = (work) =>
    app.docsfra.transaction(async (tx) => {
      const result = await work(tx);
      if (++transactions === 2) await (frozen.resolve() ?? thaw.promise);
      return result;
    });
  const [id] = await app.submitIds("a");
  const first = await app.process(() => COMPLETION, { leaseMs: 1, renewMs: NEVER_MS }, { transact });
  await frozen.promise;
  const stopped = first.stop();
  await app.process(() => ({ ...COMPLETION, pageCount: 7 }));
  expect(await app.ended(id).finally(thaw.resolve)).toMatchObject({ status: "completed", page_count: 7 });
  await stopped;
});
