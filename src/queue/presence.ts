// How other processes know that a worker is there: a lock that PostgreSQL frees the moment that the worker's
// connection closes, and a heartbeat that stops when the worker freezes. The same connection listens for the worker.

import type pg from "pg";
import { only, type Query, queryOn, raw, type Sql, sql } from "../db/sql.js";
import type { Logger } from "../telemetry/log.js";
import { newId } from "../values/ids.js";
import { foreignAdvice, isForeign, otherName } from "./environment.js";
import { startLoop } from "./loop.js";
import { IS_SHUT_OUT, SENDER_VERSION } from "./version.js";

export type Role = "webhooks" | "processor";

const BEAT_MS = 1000;

/** An event loop that stands still for this long is logged, and shown by `status`. */
const BLOCKED_MS = 900;

const lockOf = (worker: Sql) => sql`hashtext('docsfra worker'), hashtext(${worker}::text)`;

/** SQL that is true while this worker's connection is open. Not for use on that connection itself. */
export const isConnected = (worker: Sql) => sql`not pg_try_advisory_xact_lock_shared(${lockOf(worker)})`;

/** A worker counts as frozen once it has missed three heartbeats. */
const isBeating = (heartbeat: Sql) => sql`${heartbeat}.seen_at > now() - interval '3 seconds'`;

/** SQL that is true of a heartbeat whose worker is neither gone nor frozen, and belongs to this database. */
export const isAwake = (heartbeat: Sql) =>
  sql`(${isBeating(heartbeat)} and not ${isForeign(sql`${heartbeat}.environment`)} and ${isConnected(sql`${heartbeat}.id`)})`;

/**
 * The ids of the encryption keys that the running webhook workers have. This takes no lock, so it can run in a host's
 * transaction.
 */
export async function workersKeyIds(query: Query): Promise<string[]> {
  const rows = await query<{ id: string }>(
    sql`select distinct unnest(key_ids) as id from docsfra.heartbeats h where ${isBeating(sql`h`)}`,
  );
  return rows.map(({ id }) => id);
}

/**
 * The environments of the connected webhook workers. A recent heartbeat is not enough, since it may come from a
 * restored dump.
 */
export async function workersEnvironments(query: Query): Promise<{ name: string; foreign: boolean }[]> {
  return query(sql`
    select distinct environment as name, ${isForeign(sql`environment`)} as foreign from docsfra.heartbeats
    where environment is not null and ${isConnected(sql`id`)} order by 1`);
}

export type PresenceOptions = {
  /** The worker's id. A new one by default. */
  id?: string;
  role: Role;
  pool: pg.Pool;
  log: Logger;
  /** Runs each time that the worker connects. No heartbeat is written until it has succeeded. */
  prepare(): Promise<unknown>;
  /** A handler for each channel. It gets a NOTIFY's payload, or "" after connecting, when some may have been missed. */
  channels: Record<string, (payload: string) => void>;
  handlesAlerts?: boolean;
  keyIds?: string[];
  /** For a worker that sends: the name of its deployment. */
  environment?: string;
};

/** The workers of one role that have given a sign of life lately. Those of another environment, or too old to send, are not counted. */
export type Workers = {
  count: number;
  /** Seconds since any of these workers last finished a piece of work. */
  idleS: number | null;
  /** The longest recent block of a worker's event loop, and whether every worker has had one. */
  blockedMs: number | null;
  allBlocked: boolean;
  handleAlerts: boolean;
  /** Whether any worker has its connection open. On a restored copy none has, however fresh the heartbeats are. */
  connected: boolean;
  /** If a worker of another environment runs: why it does nothing. */
  foreign: string | null;
};

export async function workersOf(query: Query, role: Role): Promise<Workers> {
  const { other, stamped, ...workers } = await only(
    query<Omit<Workers, "foreign"> & { other: string | null; stamped: string }>(sql`
      with alive as (
        select *, ${isForeign(sql`environment`)} as is_foreign
        from docsfra.heartbeats, coalesce(blocked_at > now() - interval '30 seconds', false) as blocked
        -- A worker whose event loop blocks for long is late with its heartbeat, but still alive.
        where role = ${role} and not ${IS_SHUT_OUT} and seen_at > now() - interval '10 seconds'
          - case when blocked then 2 * blocked_ms else 0 end * interval '1 millisecond'
      )
      select count(*)::int, date_part('epoch', now() - max(worked_at)) as "idleS",
        max(blocked_ms) filter (where blocked) as "blockedMs", coalesce(bool_and(blocked), false) as "allBlocked",
        coalesce(bool_or(handles_alerts), false) as "handleAlerts",
        coalesce(bool_or(${isConnected(sql`id`)}), false) as connected,
        (select min(environment) from alive where is_foreign) as other,
        ${otherName(sql`(select min(environment) from alive where is_foreign)`)} as stamped
      from alive where not is_foreign`),
  );
  return { ...workers, foreign: other && foreignAdvice(other, stamped) };
}

export function startPresence(options: PresenceOptions) {
  const {
    role,
    pool,
    log,
    prepare,
    channels,
    handlesAlerts = false,
    keyIds = null,
    environment = null,
  } = options;
  const id = options.id ?? newId();
  let session: { client: pg.PoolClient; locked: boolean; listening: boolean } | undefined;
  let worked = false;
  let blockedMs = 0;
  let up = false;
  let foreign = false;

  let tickAt = performance.now();
  const watch = setInterval(() => {
    const lateMs = Math.round(performance.now() - tickAt - BEAT_MS / 4);
    tickAt = performance.now();
    if (lateMs < BLOCKED_MS) return;
    blockedMs = Math.max(blockedMs, lateMs);
    log.warn({ role, blocked_ms: lateMs }, "the event loop was blocked, which holds up the worker");
  }, BEAT_MS / 4).unref();

  /** Any role of the database can NOTIFY, with any text, and a throw here would end the host's process. */
  function hear({ channel, payload = "" }: { channel: string; payload?: string }) {
    try {
      channels[channel]?.(payload);
    } catch {
      log.warn({ channel }, "a notification that could not be read was ignored");
    }
  }

  function disconnect() {
    session?.client.release(true);
    session = undefined;
    up = false;
  }

  async function beat() {
    if (!session) {
      session = { client: await pool.connect(), locked: false, listening: false };
      // Reconnect at once after an error. Until the lock is back, other processes may take this worker for dead.
      session.client.on("notification", hear).on("error", () => loop.wake());
    }
    const query = queryOn(session.client);
    // Our last session may hold the lock still, if it died without PostgreSQL noticing.
    const lock = sql`select pg_try_advisory_lock(${lockOf(sql`${id}`)}) as locked`;
    session.locked ||= (await only(query<{ locked: boolean }>(lock))).locked;

    if (!session.listening) {
      await prepare();
      for (const channel of Object.keys(channels)) {
        await query(raw(`listen ${channel}`));
        hear({ channel });
      }
      session.listening = true;
    }

    const news = { worked, blockedMs };
    [worked, blockedMs] = [false, 0];
    const { stamped } = await only(
      query<{ stamped: string | null }>(sql`
        insert into docsfra.heartbeats as h (id, role, handles_alerts, key_ids, environment, version, seen_at, worked_at, blocked_ms, blocked_at)
        select ${id}, ${role}, ${handlesAlerts}, ${keyIds}::text[], ${environment}, ${SENDER_VERSION}, now(), now(), ms, case when ms > 0 then now() end
        from nullif(${news.blockedMs}::int, 0) ms
        on conflict (id) do update
        set seen_at = now(), worked_at = case when ${news.worked || foreign} then now() else h.worked_at end,
          blocked_ms = coalesce(excluded.blocked_ms, h.blocked_ms),
          blocked_at = coalesce(excluded.blocked_at, h.blocked_at)
        returning ${otherName(sql`h.environment`)} as stamped`),
    );
    if (stamped !== null && !foreign)
      log.error({ cause: foreignAdvice(String(environment), stamped) }, "nothing is sent");
    [up, foreign] = [session.locked, stamped !== null];
  }

  const loop = startLoop(`the ${role} worker`, BEAT_MS, log, () =>
    beat().catch((error) => {
      disconnect();
      throw error;
    }),
  );

  return {
    /** Settles after the first heartbeat, whether or not it could be written. */
    started: loop.firstRun,
    /** Whether the last heartbeat was written. */
    isUp: () => up,
    /** Whether the last heartbeat showed that the database belongs to another environment. */
    isForeign: () => foreign,
    noteWork() {
      worked = true;
    },
    /** Ends the heartbeat. The lock stays, so that nobody takes over the work that is being finished. */
    async signOff() {
      clearInterval(watch);
      await loop.stop();
      const forget = sql`delete from docsfra.heartbeats where id = ${id} or seen_at < now() - interval '1 hour'`;
      // A failure here is harmless: the heartbeat that stays behind soon counts as dead.
      if (session) await queryOn(session.client)(forget).catch(() => {});
    },
    disconnect,
  };
}
