import { execFileSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ownServer, query } from "../../scripts/harness/database.js";
import { loopbackSettings } from "../../scripts/harness/processes.js";
import { createDocsfra } from "../../src/index.js";
import { cli, needsPrograms, prismaCli, tempFolder } from "../support/cli.js";
import { newPool } from "./pools.js";

/** A server that takes only TLS, with a certificate from the authority in `folder`/ca.crt. */
async function tlsServer(folder) {
  const server = await ownServer();
  onTestFinished(server.stop);
  const issue = (name, more) =>
    execFileSync(
      "openssl",
      `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key -out ${name}.crt ${more}`.split(
        " ",
      ),
      { cwd: folder, stdio: "pipe" },
    );
  issue("ca", "-subj /CN=authority");
  issue("server", "-subj /CN=database -CA ca.crt -CAkey ca.key -addext subjectAltName=DNS:localhost");
  const data = join(server.folder, "postgres/data");
  const { uid, gid } = fs.statSync(data);
  for (const name of ["server.crt", "server.key"]) {
    fs.copyFileSync(join(folder, name), join(data, name));
    fs.chownSync(join(data, name), uid, gid);
  }
  await query(server.url, "alter system set ssl = on");
  fs.writeFileSync(join(data, "pg_hba.conf"), "hostssl all all 127.0.0.1/32 scram-sha-256\n");
  await server.crash();
  await server.start();
  return server.url.replace("127.0.0.1", "localhost");
}

test("a TLS URL works for every command, or each names the same cause", async (context) => {
  needsPrograms(context);
  const cwd = tempFolder();
  const url = await tlsServer(cwd);
  const run = (args, options) =>
    cli(args, loopbackSettings(`${url}?${options}`), { cwd, env: { PATH: "/no/node/here" } });

  const trusted = "sslmode=require&sslrootcert=ca.crt";
  expect(await run(["migrate"], trusted)).toMatchObject({ code: 0 });
  expect(await run(["tenant", "create", "--name", "acme"], trusted)).toMatchObject({ code: 0 });

  for (const [options, cause] of [
    ["", /no encryption.*add sslmode=verify-full/],
    ["sslmode=require", /certificate is not trusted.*sslrootcert/],
    ["sslmode=verify-full&sslrootcert=missing.crt", /database URL names cannot be read.*missing.crt/],
  ]) {
    expect(await run(["migrate"], options)).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
    await expect(newPool(`${url}?${options}`).prisma.tenant.count()).rejects.toThrow(cause);
  }
  expect(await prismaCli(".", `${url}?sslmode=require`, "migrate deploy")).toMatchObject({
    code: 1,
    output: expect.stringContaining("certificate is not trusted"),
  });

  // A throw in a listener is caught on the encrypted socket too.
  const listener = await newPool(`${url}?sslmode=verify-full&sslrootcert=${cwd}/ca.crt`).pool.connect();
  listener.on("notification", () => expect.fail("a listener's bug"));
  await expect(listener.query("listen news; notify news")).rejects.toThrow("a listener's bug");
  listener.release(true);

  // The pool opens a connection for a waiting caller outside any promise.
  const { pool } = newPool(`${url}?sslmode=verify-full&sslrootcert=${cwd}/ca.crt`, { size: 1 });
  const held = await pool.connect();
  const waiting = pool.query("select");
  fs.rmSync(join(cwd, "ca.crt"));
  held.release(true);
  await expect(waiting).rejects.toThrow("cannot be read");
});

test("a URL that asks for TLS which the server lacks, or names Prisma's own service, is told what to write", async () => {
  const server = createServer((socket) => socket.once("data", () => socket.end("N")));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { prisma } = newPool(`postgresql://u@127.0.0.1:${server.address().port}/d?sslmode=prefer`);
  await expect(prisma.tenant.count()).rejects.toThrow("sslmode=disable");

  for (const scheme of ["prisma+postgres", "prisma"]) {
    const databaseUrl = `${scheme}://127.0.0.1:1/?api_key=opensesame`;
    const { message } = await createDocsfra(loopbackSettings(databaseUrl)).catch((error) => error);
    expect(message).toMatch(/DATABASE_URL.*direct connection string/);
    expect(message).not.toContain("opensesame");
  }
});
