// Publishing the host's own events, inside its transaction.
import { z } from "zod";
import { only, sql } from "../db/sql.js";
import { queryIn, type Transaction } from "../db/transaction.js";
import type { Keyring } from "../encryption/keyring.js";
import { inEnqueueSpan } from "../telemetry/tracing.js";
import { assertKeyFits } from "../tenants/key-check.js";
import { check, DocsfraError } from "../values/errors.js";
import { type Created, createdOrRefused, hostIdSchema, newId, soughtId } from "../values/ids.js";
import { refSchema } from "../values/ref.js";
import type { Catalogue } from "./catalogue.js";
import type { NewEvent } from "./declaration.js";

/** One call is one statement, which is held in memory. */
const MAX = { events: 1000, mib: 64 };

export type Publishing<Events> = {
  /**
   * The event and its webhooks commit or roll back with `tx`. Publishing an id that the tenant has already used does
   * nothing.
   */
  publish(tx: Transaction, event: NewEvent<Events>): Promise<Created>;
  /** Up to 1,000 in one round trip. If one is refused, none is published. */
  publishAll(tx: Transaction, events: readonly NewEvent<Events>[]): Promise<Created[]>;
};

// Compiled, because the caller's transaction waits for this check.
const eventSchema = z.compile(
  z.strictObject({
    id: hostIdSchema.optional(),
    tenantId: z.string().transform(soughtId),
    type: z.string(),
    data: z.unknown().optional(),
    ref: refSchema,
  }),
);

export function eventPublishing<Events>(catalogue: Catalogue, keyring: Keyring): Publishing<Events> {
  async function rowOf(given: unknown) {
    const { id, tenantId, type, data, ref } = check(eventSchema, given);
    const [key, json] = [newId(), await catalogue.jsonOf(type, data)];
    return { bytes: Buffer.byteLength(json), key, id, tenantId, type, ref, data: keyring.encrypt(json, key) };
  }
  type Row = Awaited<ReturnType<typeof rowOf>>;

  /** The function is in prisma/sql/publish_events.sql. */
  async function write(tx: Transaction, rows: Row[]): Promise<Created[]> {
    const query = queryIn(tx);
    await assertKeyFits(query, keyring);
    const type = rows.length === 1 ? rows[0]?.type : undefined;
    return inEnqueueSpan({ "docsfra.event.type": type }, async (trace) => {
      const { outcomes } = await only(
        query<{ outcomes: string[] }>(
          sql`select docsfra.publish_events(${JSON.stringify(rows)}::json, ${trace ?? null}::text) as outcomes`,
        ),
      );
      return createdOrRefused("event", rows, outcomes);
    });
  }

  return {
    publish: async (tx, event) => only(write(tx, [await rowOf(event)])),

    async publishAll(tx, events) {
      if (events?.length > MAX.events)
        throw new DocsfraError("too_large", "events: at most 1,000 in one call");
      const rows: Row[] = [];
      let bytes = 0;
      for (const event of check(z.array(z.unknown()), events)) {
        const row = await rowOf(event).catch((error) => {
          throw error instanceof DocsfraError
            ? new DocsfraError(error.code, `event ${rows.length}: ${error.message}`, undefined, error.faults)
            : error;
        });
        bytes += row.bytes;
        if (bytes > MAX.mib * 2 ** 20)
          throw new DocsfraError("too_large", `events: at most ${MAX.mib} MiB of data in one call`);
        rows.push(row);
      }
      return write(tx, rows);
    },
  };
}
