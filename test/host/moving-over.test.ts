// Follows docs/moving-over.md with its code as printed, from a small sender that is made up here.
import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { createHandler } from "../../src/http/handler.js";
import { startApp, until } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";

/** What the guide's examples export. */
function loadGuide(given) {
  const blocks = readFileSync("docs/moving-over.md", "utf8").matchAll(/^```js\n(.*?)^```/gms);
  const code = [...blocks].map(([, block]) => block).join("\n");
  const names = [...code.matchAll(/^export (?:const|async function) (\w+)/gm)].map(([, name]) => name);
  const body = `${code.replace(/^import .*|^export /gm, "")}; return { ${names} };`;
  return new Function("createHmac", ...Object.keys(given), body)(createHmac, ...Object.values(given));
}

const TABLES = `
  create table public.accounts (id serial primary key, name text, webhook_url text, webhook_secret text);
  create table public.conversions (id serial primary key, account_id int, state text default 'running', pages int,
    text text, error text, created_at timestamptz default now(), finished_at timestamptz)`;

const oldSignature = (body, secret) => createHmac("sha256", secret).update(body).digest("base64");
const oldBody = ({ id, state }) =>
  JSON.stringify({ type: "conversion", conversion_id: id, ok: state === "done" });

test("a host moves over and back while documents keep ending, and its customers notice nothing", async () => {
  const app = await startApp(loadGuide({}).options);
  const { docsfra } = app;
  const pool = new pg.Pool({ connectionString: app.url });
  onTestFinished(() => pool.end());
  async function transaction(work) {
    const client = await pool.connect();
    await client.query("begin");
    const done = work(client);
    await client.query(
      await done.then(
        () => "commit",
        () => "rollback",
      ),
    );
    client.release();
    return done;
  }
  const guide = loadGuide({ docsfra, pool, transaction });
  const rowsOf = async (text, values = [], db = pool) => (await db.query(text, values)).rows;

  // The customers' receiver is never changed. The path names the account.
  const [accepted, forged] = [[], []];
  let isDown = false;
  const receiver = await startReceiver(({ path, body, headers }) => {
    if (isDown && headers["webhook-id"]) return 503;
    const isSigned =
      headers["x-acme-signature"] === oldSignature(body, `secret${path.replace("-moved", "")}`);
    (isSigned && headers["user-agent"] === "Acme-Webhooks/1.0" ? accepted : forged).push(String(body));
    return 200;
  });
  await pool.query(TABLES);
  await pool.query(`
    insert into accounts (name, webhook_url, webhook_secret)
    values ('One', '${receiver.url}1', 'secret/1'), ('Two', '${receiver.url}2', 'secret/2'), ('Polls', null, null),
      ('Odd', '${receiver.url}4', 'whsec_4');
    insert into conversions (account_id, state, pages, text, error, created_at, finished_at)
    select 1 + n % 3, case when n % 5 = 0 then 'failed' else 'done' end, 2, 'text ' || n, 'It is damaged.', '2020-01-01', '2020-01-02'
    from generate_series(1, 1100) n`);

  async function oldSender(row) {
    const [account] = await rowsOf("select * from accounts where id = $1", [row.account_id]);
    if (!account.webhook_url) return;
    const body = oldBody(row);
    const headers = {
      "x-acme-signature": oldSignature(body, account.webhook_secret),
      "user-agent": "Acme-Webhooks/1.0",
    };
    await fetch(account.webhook_url, { method: "POST", body, headers });
  }

  // Each process runs the release of one of the guide's steps, or 0 before them. A document may end in another process.
  const releases = [0, 0];
  const turns = [0, 0];
  const begin = (release) =>
    transaction(async (tx) => {
      const insert = "insert into conversions (account_id) values (1 + floor(random() * 3)) returning *";
      const [row] = await rowsOf(insert, [], tx);
      if (release >= 4) await guide.begin(tx, row);
      return row;
    });
  async function end(release, which) {
    const row = await transaction(async (tx) => {
      const [ended] = await rowsOf(
        `update conversions set state = case when id % 4 = 0 then 'failed' else 'done' end, pages = 1, text = 'text ' || id,
           error = 'It is damaged.', finished_at = now()
         where id = (select id from conversions where finished_at is null and ${which} order by id limit 1 for update skip locked)
         returning *`,
        [],
        tx,
      );
      if (ended && release >= 3) await guide.announce(tx, ended);
      return ended;
    });
    if (row && release < 3) await oldSender(row);
    return row;
  }
  // The first of these runs from before the move until after the import.
  const [slow] = [await begin(0), await begin(0), await begin(0)];
  let isRunning = true;
  const processes = [0, 1].map(async (at) => {
    for (; isRunning; turns[at]++) {
      const release = releases[at];
      await begin(release);
      await end(release, `id <> ${slow.id}`);
      await sleep(10);
    }
  });
  const stop = () => {
    isRunning = false;
    return Promise.all(processes);
  };
  onTestFinished(stop);
  async function rollOut(release) {
    for (const at of [0, 1]) {
      releases[at] = release;
      const before = [...turns];
      await until("some documents", () => turns.every((count, each) => count > before[each] + 4));
    }
  }
  const changeUrl = (id, url) =>
    transaction(async (tx) => {
      const [account] = await rowsOf(
        "update accounts set webhook_url = $2 where id = $1 returning *",
        [id, url],
        tx,
      );
      await guide.copyAccount(tx, account);
    });

  await docsfra.startWorker();
  await rollOut(1);
  expect(await guide.copyAccounts()).toEqual([{ id: 4, cause: expect.stringContaining("base64") }]);
  await changeUrl(4, null);
  expect(await guide.copyAccounts()).toEqual([]);
  await rollOut(3);
  await changeUrl(2, `${receiver.url}2-moved`);
  await rollOut(4);
  await guide.importHistory();
  await guide.importHistory();

  const handler = createHandler(docsfra, { authenticate: (request) => request.headers.get("x-account") });
  const get = (url, headers = {}) => handler.fetch(new Request(url, { headers }));
  const poll = async ({ id, account_id }) =>
    (await get(`${app.base}/v1/jobs/${id}`, { "x-account": account_id })).json();
  expect((await poll(slow)).status).toBe("queued");
  await end(4, `id = ${slow.id}`);
  const finished = await rowsOf(
    "select * from conversions where finished_at is not null and (id < 6 or id > 995)",
  );
  for (const row of finished)
    expect(await poll(row)).toMatchObject({
      id: String(row.id),
      status: row.state === "done" ? "completed" : "failed",
    });
  expect(await (await get((await poll({ id: 1, account_id: 2 })).result.markdown_url)).text()).toBe("text 1");

  const rerun = { id: 5, account_id: 3, state: "done", pages: 0, text: null };
  await transaction((tx) => guide.announce(tx, rerun));
  expect((await poll(rerun)).status).toBe("completed");

  // On the way back, DocsFra's worker still has retries to finish.
  isDown = true;
  await rollOut(3);
  await rollOut(1);
  await stop();
  isDown = false;
  const news = await rowsOf("select * from conversions where finished_at > '2021-01-01' and account_id < 3");
  await until("every webhook", async () => {
    await app.makeRetriesDue();
    await sleep(200);
    return accepted.length + forged.length >= news.length;
  });
  await app.drained();
  expect(forged).toEqual([]);
  expect(accepted.sort()).toEqual(news.map(oldBody).sort());
  const senders = receiver.requests.map(
    ({ path, headers }) => `${path} ${headers["webhook-id"] ? "new" : "old"}`,
  );
  expect(senders).toEqual(expect.arrayContaining(["/1 old", "/1 new", "/2-moved new"]));
});
