import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startEvents } from "../events/support.js";
import { cli, cliJson, tempFolder } from "../support/cli.js";
import { signatureOf } from "../support/receiver.js";

test("an operator adds an endpoint, learns why an event never came, sends it, and erases both", async () => {
  const app = await startEvents();
  const { docsfra, settings, receiver } = app;
  const cwd = tempFolder();
  writeFileSync(
    join(cwd, "docsfra.config.mjs"),
    'export default { events: { "invoice.paid": { example: { camelCase: 1 } } } };',
  );
  const run = (command, input = "") => cli(command.split(" "), settings, { cwd, input });
  const json = (command) => cliJson(command.split(" "), settings, { cwd });
  await app.publish({ id: "early", ref: "run-7", data: { camelCase: "\u001b[2J" } });

  const add = `endpoints add --tenant acme --id live --url ${receiver.url}live --events invoice.*,batch.completed`;
  const { webhook_secret: secret } = await json(add);
  const [again, explained, test] = await Promise.all([
    run(add),
    run("explain run-7"),
    run("endpoints test live --type invoice.paid"),
  ]);
  expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining("has this id already") });
  expect([test.code, app.at("live")[0].payload.data]).toEqual([0, { camelCase: 1 }]);
  expect(explained.stdout).toMatch(/^NO DESTINATION.*Endpoint live .*MADE LATER/s);
  const [, advice] = /`docsfra (endpoints replay-missed [^`]+)`/.exec(explained.stdout);
  expect((await run(advice)).stdout).toBe("Queued 1 missed events.\n");
  await app.send();
  const { body, headers } = app.at("live")[1];
  expect(headers["x-signature"]).toBe(signatureOf(body, secret));

  const [[delivery], shown, updated] = await Promise.all([
    json("deliveries list --endpoint live --event batch.completed"),
    run("events show early"),
    run("endpoints update live --url https://moved.example/ --headers-stdin", "X-Key: hunter2\n"),
  ]);
  expect(shown.stdout).toContain('"camelCase": "\\u001b[2J"');
  expect(updated.stdout).toMatch(/^header_names +X-Key$/m);
  expect((await run(`deliveries replay ${delivery.id}`)).stdout).toContain(
    "to https://moved.example/ is queued for its next attempt",
  );
  const mistakes = [
    `deliveries replay ${delivery.id}`,
    "deliveries send-now early",
    "endpoints test live --type a.b",
  ];
  expect((await Promise.all(mistakes.map((command) => run(command)))).map(({ stderr }) => stderr)).toEqual(
    ["send-now", "an event's id", "docsfra.config.mjs"].map((advice) => expect.stringContaining(advice)),
  );
  expect((await run("endpoints delete live", "live\n")).stderr).toContain("cancels its 1 pending webhooks");
  expect([await docsfra.getEndpoint("live"), (await run("events delete early --yes")).code]).toEqual([
    null,
    0,
  ]);
  expect(await docsfra.getEvent("early")).toBeNull();
});
