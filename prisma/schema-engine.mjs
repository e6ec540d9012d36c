#!/usr/bin/env node
// Stands in for Prisma's native schema engine, which needs a download. It speaks the same JSON-RPC on
// stdio and runs the WebAssembly build of that engine, which Prisma publishes on npm.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import pg from "pg";
import { applyScript, forgetUnfinished } from "./engine/deploy.js";
import { lockHistory, openSession, PRISMA_LOCK } from "./engine/session.js";

// The CLI reads our standard error by line number, and pg warns there about `sslmode=require`.
process.removeAllListeners("warning");

const CHAR_OID = 18;

/** The methods for which the engine locks the history. */
const LOCKING = /^(applyMigrations|markMigration\w+|diagnoseMigrationHistory|devDiagnostic)$/;

const NO_SHADOW =
  "this command needs a shadow database, which DocsFra's Prisma config does not make: use `prisma migrate deploy` with it";

const { values, positionals } = parseArgs({
  options: { datasource: { type: "string" }, datamodels: { type: "string", multiple: true } },
  allowPositionals: true,
});
/** @type {string | undefined} */
const url = JSON.parse(values.datasource ?? "{}").url;
const schema = new URLSearchParams(url?.split("?")[1]).get("schema") ?? "public";
const isOurs = schema === "docsfra";
/** @type {pg.Client | undefined} A command such as `migrate diff` between two files has no database. */
let client;
let isDeploying = false;
/** @type {import("@prisma/driver-adapter-utils").ErrorRegistry | undefined} */
let errorRegistry;

function session() {
  if (!client) throw new Error("this command needs a database: set DATABASE_URL");
  return client;
}

/** @param {unknown} error @returns {string} */
function messageOf(error) {
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/**
 * Extracts a readable cause from an engine error. The engine refers to a JavaScript error only by its number in the
 * adapter's registry, and appends Rust stack frames, from which we keep only the migration's name.
 * @param {unknown} error
 */
function causeOf(error) {
  const text = messageOf(error);
  const id = /External error id#(\d+)/.exec(text)?.[1];
  const registered = id && errorRegistry?.consumeError(Number(id));
  const cause = registered ? messageOf(registered.error) : text.replace(/\s+0: \w+::.*/s, "");
  const migration = /migration_name="(.*?)"/.exec(text)?.[1];
  return migration ? `in ${migration}: ${cause}` : cause;
}

async function startEngine() {
  const wasm = new URL("schema_engine_bg.wasm", import.meta.resolve("@prisma/schema-engine-wasm"));
  /** @type {any} The package does not declare the functions that link the module. */
  const glue = bindings;
  const { instance } = await WebAssembly.instantiate(readFileSync(wasm), { "./schema_engine_bg.js": glue });
  glue.__wbg_set_wasm(instance.exports);
  /** @type {() => void} */ (instance.exports.__wbindgen_start)();

  // The adapter cannot map the type "char", which the system catalogs use widely. So we present such a column to the
  // adapter as text, and correct its type in `queryRaw` below.
  /** @type {WeakMap<object, pg.FieldDef[]>} */
  const fieldsOf = new WeakMap();
  const connection = {
    /** @param {pg.QueryConfig} query */
    async query(query) {
      // `lockHistory` has taken the lock already.
      if (query.text.includes(`pg_advisory_lock(${PRISMA_LOCK})`)) return { rows: [], fields: [] };
      const { rows = [], rowCount, fields = [] } = await session().query(query);
      fieldsOf.set(rows, fields);
      const asText = (/** @type {pg.FieldDef} */ field) =>
        field.dataTypeID === CHAR_OID ? { ...field, dataTypeID: pg.types.builtins.TEXT } : field;
      return { rows, rowCount, fields: fields.map(asText) };
    },
  };
  // The adapter accepts a pool only from its own copy of pg, so we let it make one and redirect that pool's queries
  // to our session. That pool has no URL, and neither would a shadow database's. Neither may ever connect, because it
  // would reach pg's default server.
  const factory = new PrismaPg({}, { schema });
  const adapter = await factory.connect();
  Object.assign(adapter.underlyingDriver(), connection, {
    connect: async () => ({ ...connection, on() {}, removeListener() {}, release() {} }),
  });
  factory.connectToShadowDb = async () => {
    throw new Error(NO_SHADOW);
  };
  const queryRaw = adapter.queryRaw.bind(adapter);
  adapter.queryRaw = async (query) => {
    const result = await queryRaw(query);
    for (const [at, { dataTypeID }] of (fieldsOf.get(result.rows) ?? []).entries()) {
      if (dataTypeID === CHAR_OID) result.columnTypes[at] = ColumnTypeEnum.Character;
    }
    return result;
  };
  // The adapter's own version splits a script at every semicolon, and so loses atomicity.
  adapter.executeScript = async (script) => {
    await (isOurs && isDeploying ? applyScript(session(), script) : session().query(script));
  };
  factory.connect = async () => adapter;

  /** @type {[string, string][] | undefined} */
  const datamodels = values.datamodels?.map((path) => [path, readFileSync(path, "utf8")]);
  const bound = bindMigrationAwareSqlAdapterFactory(factory);
  errorRegistry = bound.errorRegistry;
  return bindings.SchemaEngine.new({ datamodels }, () => {}, bound);
}

/** @param {object} message */
const write = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));

try {
  if (url) client = await openSession(url, schema);
} catch (error) {
  // The CLI takes the first line for the engine's greeting and the second for the failure.
  const fields = { message: messageOf(error), error_code: "P1001" };
  console.error(`\n${JSON.stringify({ level: "ERROR", target: "schema_engine::logger", fields })}`);
  process.exit(1);
}

if (positionals[0] !== "cli") {
  /** @type {any} Each JSON-RPC method is the engine's method of that name. */
  const engine = await startEngine();
  for await (const line of createInterface({ input: process.stdin })) {
    const { id, method, params } = JSON.parse(line);
    if (!method) continue;
    /** @param {unknown} error */
    const fail = (error) => {
      const message = causeOf(error);
      const code = /** @type {{ code?: string }} */ (error).code;
      write({ id, error: { code: 4466, message, data: { is_panic: false, message, error_code: code } } });
    };
    // A panic is thrown outside the call's promise. If it went unanswered, the CLI would report success.
    Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: fail } });
    process.removeAllListeners("uncaughtException").on("uncaughtException", fail);
    try {
      if (LOCKING.test(method)) await lockHistory(session(), schema);
      isDeploying = method === "applyMigrations";
      if (isOurs && isDeploying) await forgetUnfinished(session());
      const result = await engine[method](params);
      if (result?.stdout) write({ id: 0, method: "print", params: { content: result.stdout } });
      write({ id, result: result ?? null });
    } catch (error) {
      fail(error);
    }
  }
}
await client?.end();
