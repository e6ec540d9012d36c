// How other processes know that a worker is there: a lock that PostgreSQL frees the moment that the worker's
// connection closes, and a heartbeat that stops when the worker freezes.
import { readFile } from "node:fs/promises";
import { cpus } from "node:os";
import type pg from "pg";
import { only, type Query, queryOn, raw, type Sql, sql } from "../db/sql.js";
import { newId } from "../ids.js";
import type { Logger } from "../log.js";
import { deferred } from "./deferred.js";
import { type Loop, startLoop } from "./loop.js";

export type Role = "webhooks" | "processor";

const BEAT_MS = 1000;

/** An event loop that stands still for this long is logged, and shown by `status`. */
const BLOCKED_MS = 900;

const lockOf = (worker: Sql) => sql`hashtext('docsfra worker'), hashtext(${worker}::text)`;

/** SQL that is true while this worker's connection is open. Not for use on that connection itself. */
export const isConnected = (worker: Sql) => sql`not pg_try_advisory_xact_lock_shared(${lockOf(worker)})`;

/** A frozen worker has missed three beats. */
const isBeating = (heartbeat: Sql) => sql`${heartbeat}.seen_at > now() - interval '3 seconds'`;

/** SQL that is true of a heartbeat whose worker is neither gone nor frozen. */
export const isAwake = (heartbeat: Sql) =>
  sql`(${isBeating(heartbeat)} and ${isConnected(sql`${heartbeat}.id`)})`;

/** Linux's name for the running kernel, and so the same in all containers of a machine. A host name is not. */
const thisMachine = () => readFile("/proc/sys/kernel/random/boot_id", "utf8").catch(() => null);

/**
 * The ids of the other workers of a role that are awake and can run beside `self`, the oldest first. A machine
 * runs as many at once as it has cores.
 */
export async function workersBeside(query: Query, role: Role, self: string): Promise<string[]> {
  const rows = await query<{ id: string }>(sql`
    select id from (
      select id, machine, cores, row_number() over (partition by machine order by id <> ${self}, id) as place
      from docsfra.heartbeats h where role = ${role} and ${isAwake(sql`h`)}) awake
    where id <> ${self} and (machine is null or place <= cores) order by id`);
  return rows.map(({ id }) => id);
}

/** False while no webhook worker runs. It takes no lock, so that it can run in a host's transaction. */
export async function noWorkerHasKey(query: Query, keyId: string): Promise<boolean> {
  const { any } = await only(
    query<{ any: boolean | null }>(sql`
      select bool_or(${keyId}::text = any (key_ids)) as any from docsfra.heartbeats h where ${isBeating(sql`h`)}`),
  );
  return any === false;
}

export type PresenceOptions = {
  /** The worker's id. A new one by default. */
  id?: string;
  role: Role;
  pool: pg.Pool;
  log: Logger;
  /** No heartbeat is written until the worker can work. */
  isReady(): boolean;
  /** Each gets a NOTIFY's payload, and "" whenever some may have been missed. */
  channels: Record<string, (payload: string) => void>;
  /** Whether the channels are wanted now. Call `refresh` when that changes. */
  isListening?(): boolean;
  handlesAlerts?: boolean;
  keyIds?: string[];
};

/** The workers of one role that have given a sign of life lately. */
export type Workers = {
  count: number;
  /** Since any of them last finished a piece of work. */
  idleS: number | null;
  /** The longest that an event loop of theirs has stood still lately, and whether that is true of them all. */
  blockedMs: number | null;
  allBlocked: boolean;
  handleAlerts: boolean;
};

export const workersOf = (query: Query, role: Role) =>
  only(
    query<Workers>(sql`
      select count(*)::int, date_part('epoch', now() - max(worked_at)) as "idleS",
        max(blocked_ms) filter (where blocked) as "blockedMs", coalesce(bool_and(blocked), false) as "allBlocked",
        coalesce(bool_or(handles_alerts), false) as "handleAlerts"
      from docsfra.heartbeats, coalesce(blocked_at > now() - interval '30 seconds', false) as blocked
      -- One whose loop is blocked for long at a time is late with its heartbeat, and still alive.
      where role = ${role} and seen_at > now() - interval '10 seconds'
        - case when blocked then 2 * blocked_ms else 0 end * interval '1 millisecond' `),
  );

export function startPresence(options: PresenceOptions) {
  const { role, pool, log, isReady, channels, isListening = () => true, handlesAlerts = false } = options;
  const id = options.id ?? newId();
  const [machine, cores] = [thisMachine(), cpus().length];
  let wasReady = false;
  let session: { client: pg.PoolClient; locked: boolean; listening: boolean } | undefined;
  let loop: Loop | undefined;
  let worked = false;
  let blockedMs = 0;
  let up = false;

  let tickAt = performance.now();
  const watch = setInterval(() => {
    const lateMs = Math.round(performance.now() - tickAt - BEAT_MS / 4);
    tickAt = performance.now();
    if (lateMs < BLOCKED_MS) return;
    blockedMs = Math.max(blockedMs, lateMs);
    log.warn({ role, blocked_ms: lateMs }, "the event loop was blocked, which holds up the worker");
  }, BEAT_MS / 4).unref();

  function disconnect() {
    session?.client.release(true);
    session = undefined;
    up = false;
  }

  async function beat() {
    if (!session) {
      session = { client: await pool.connect(), locked: false, listening: false };
      session.client.on("notification", ({ channel, payload = "" }) => channels[channel]?.(payload));
      // The sooner the lock is back, the surer it is that nobody takes this worker for dead.
      session.client.on("error", () => loop?.wake());
    }
    const query = queryOn(session.client);
    // Our last session may hold the lock still, if it died without PostgreSQL noticing.
    const lock = sql`select pg_try_advisory_lock(${lockOf(sql`${id}`)}) as locked`;
    session.locked ||= (await only(query<{ locked: boolean }>(lock))).locked;

    if (session.listening !== isListening()) {
      session.listening = isListening();
      for (const [channel, notify] of Object.entries(channels)) {
        await query(raw(`${session.listening ? "listen" : "unlisten"} ${channel}`));
        if (session.listening) notify("");
      }
    }

    const news = { worked, blockedMs };
    [worked, blockedMs] = [false, 0];
    await query(sql`
      insert into docsfra.heartbeats as h (id, role, handles_alerts, key_ids, machine, cores, seen_at, worked_at, blocked_ms, blocked_at)
      select ${id}, ${role}, ${handlesAlerts}, ${options.keyIds ?? null}::text[], ${await machine}, ${cores}, now(), now(), ms, case when ms > 0 then now() end
      from nullif(${news.blockedMs}::int, 0) ms
      on conflict (id) do update
      set seen_at = now(), worked_at = case when ${news.worked} then now() else h.worked_at end,
        blocked_ms = coalesce(excluded.blocked_ms, h.blocked_ms),
        blocked_at = coalesce(excluded.blocked_at, h.blocked_at)`);
    up = session.locked;
  }

  return {
    id,
    /** Settles after the first heartbeat, whether or not it could be written. */
    start(): Promise<void> {
      const firstTry = deferred();
      loop = startLoop(`the ${role} worker's heartbeat`, BEAT_MS, log, async () => {
        try {
          wasReady ||= isReady();
          if (wasReady) await beat();
        } catch (error) {
          disconnect();
          throw error;
        } finally {
          firstTry.resolve();
        }
      });
      return firstTry.promise;
    },
    /** Whether the last heartbeat was written. */
    isUp: () => up,
    refresh: () => loop?.wake(),
    noteWork() {
      worked = true;
    },
    /** Ends the heartbeat. The lock stays, so that nobody takes over the work that is being finished. */
    async signOff() {
      clearInterval(watch);
      await loop?.stop();
      const forget = sql`delete from docsfra.heartbeats where id = ${id} or seen_at < now() - interval '1 hour'`;
      // A heartbeat that stays behind only grows old.
      if (session) await queryOn(session.client)(forget).catch(() => {});
    },
    disconnect,
  };
}
