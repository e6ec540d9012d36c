import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { privateCluster } from "../../src/local/cluster.js";
import { onExit } from "./cleanup.js";
import { reservePort } from "./ports.js";

/** Several workers and test files share one server. Durability stays as PostgreSQL ships it. */
export const SETTINGS = ["max_connections=300"];

/** For a server that is neither crashed nor measured. It writes as little to the disk as it can. */
export const THROWAWAY = ["fsync=off", "full_page_writes=off", "wal_level=minimal", "max_wal_senders=0"];

export type Server = { url: string; stop(): Promise<unknown> };

export type OwnServer = Awaited<ReturnType<typeof ownServer>>;

/** A PostgreSQL in a temporary folder, from the installed programs. It can be crashed and started again. */
export async function ownServer(moreSettings: string[] = []) {
  const folder = mkdtempSync(join(tmpdir(), "docsfra-postgres-"));
  let cluster: ReturnType<typeof privateCluster> | undefined;
  let starting: Promise<unknown> | undefined;
  const stop = onExit(async () => {
    await starting?.catch(() => {});
    await cluster?.stop("immediate").catch(() => {});
    rmSync(folder, { recursive: true, force: true });
  });
  const options = { port: await reservePort(), settings: [...SETTINGS, ...moreSettings] };
  function start(): Promise<string> {
    cluster ??= privateCluster(folder);
    const started = cluster.start(options);
    starting = started;
    return started;
  }
  try {
    return { url: await start(), folder, start, crash: async () => cluster?.stop("immediate"), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** `TEST_DATABASE_URL` if it is set, else a container where Docker answers, else the installed programs. */
export async function anyServer(moreSettings: string[] = []): Promise<Server> {
  const url = process.env.TEST_DATABASE_URL?.trim();
  if (url) return { url, async stop() {} };
  if (spawnSync("docker", ["info"], { timeout: 5000 }).status !== 0) return ownServer(moreSettings);
  const { PostgreSqlContainer } = await import("@testcontainers/postgresql");
  const flags = [...SETTINGS, ...moreSettings].flatMap((setting) => ["-c", setting]);
  const container = await new PostgreSqlContainer("postgres:15").withCommand(["postgres", ...flags]).start();
  return { url: container.getConnectionUri(), stop: onExit(() => container.stop()) };
}

// biome-ignore lint/suspicious/noExplicitAny: the rows of ad hoc queries
export async function query(url: string, text: string, values?: unknown[]): Promise<any[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** A new database on the server: empty, or a copy of another. */
export async function createDatabase(serverUrl: string, template = "template0") {
  const name = `docsfra_${randomBytes(6).toString("hex")}`;
  await query(serverUrl, `create database ${name} template ${template}`);
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  return { name, url, drop: onExit(() => query(serverUrl, `drop database ${name} with (force)`)) };
}
