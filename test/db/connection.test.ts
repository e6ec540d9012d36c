// vitest fails the run on an uncaught exception, which in a host would have ended its process.
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { newDatabase } from "../support/app.js";
import { newPool } from "./pools.js";

test.each([
  ["notification", "listen news; notify news"],
  ["notice", "do $$ begin raise notice 'news'; end $$"],
])("a listener that throws on a %s fails its own connection only", async (event, statement) => {
  const { pool } = newPool((await newDatabase()).url);
  const client = await pool.connect();
  client.on(event, () => JSON.parse("x"));
  await expect(client.query(statement)).rejects.toThrow(SyntaxError);
  client.release();
  expect((await pool.query("select 1 as one")).rows).toEqual([{ one: 1 }]);
});

test("a server that asks for a Kerberos login, which pg cannot read, fails the statement", async () => {
  const askForKerberos = Buffer.from([82, 0, 0, 0, 8, 0, 0, 0, 7]);
  const server = createServer((socket) => socket.once("data", () => socket.write(askForKerberos)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { pool } = newPool(`postgresql://u@127.0.0.1:${server.address().port}/d`, { timeoutMs: 5000 });
  await expect(pool.query("select")).rejects.toThrow("authentication");
});

test("a port that cannot exist fails the statement, and nothing throws when the login's time is up", async () => {
  const { pool } = newPool("postgresql://u@127.0.0.1/d?port=99999", { timeoutMs: 50 });
  await expect(pool.query("select")).rejects.toThrow("99999");
  await sleep(150);
});

test("an idle connection outlives the timeout for an answer, and keeps the name that its URL gives", async () => {
  const { url } = await newDatabase();
  const whoAmI = "select pg_backend_pid(), current_setting('application_name') as name";
  expect((await newPool(url).pool.query(whoAmI)).rows[0].name).toBe("docsfra");
  const client = await newPool(`${url}?application_name=billing`).pool.connect();
  const { rows } = await client.query(whoAmI);
  client.allowSilence(20);
  await sleep(100);
  client.allowSilence(30_000);
  expect((await client.query(whoAmI)).rows).toEqual([{ ...rows[0], name: "billing" }]);
  client.release();
});
