// The body of an event's webhook. A job's completion or failure (its "ending") sends the job's payload. A published
// event sends its data in an envelope.
import { type Sql, sql } from "../db/sql.js";
import type { Keyring } from "../encryption/keyring.js";
import { callHook } from "../telemetry/hook.js";
import { toJson } from "../values/json.js";

type Envelope = { id: string; type: string; timestamp: string; tenantId: string };

/** Gives the JSON value to send in place of a published event's body. It never applies to a job's ending. */
export type FormatEvent = (event: Envelope & { data: unknown }) => unknown;

/** What the events need from the jobs, which produce some of them. */
export type Endings<Job> = {
  /** An expression that gives the job with this key as JSON. */
  jobOf(key: Sql): Sql;
  /** `ending` is the event's copy of the fields that a retry of the job would change. */
  payloadOf(job: Job, ending: object): Promise<{ result: unknown }>;
};

/** All that is needed to build an event's body. `data` is still encrypted. */
export type BodySource<Job> = { key: string; id: string; type: string; createdAt: string } & (
  | { data: string; job: null }
  | { data: null; job: Job; ending: object }
);

export type Bodies<Job = { id: string }> = ReturnType<typeof createBodies<Job>>;

export function createBodies<Job>(
  keyring: Keyring,
  endings: Endings<Job>,
  formatEvent: FormatEvent | undefined,
) {
  const dataOf = ({ key, id, data }: { key: string; id: string; data: string }) =>
    keyring.decrypt(data, key, `the data of event ${id}`);

  /** `data` is JSON. */
  async function envelop(envelope: Envelope, data: string, format: FormatEvent | undefined): Promise<string> {
    const { type, id, timestamp } = envelope;
    if (!format) return `${JSON.stringify({ event: type, id, timestamp }).slice(0, -1)},"data":${data}}`;
    return callHook("formatEvent", async () =>
      toJson("its result", await format({ ...envelope, data: JSON.parse(data) })),
    );
  }

  return {
    dataOf,
    published: (envelope: Envelope, data: string) => envelop(envelope, data, formatEvent),

    /** An expression: the `BodySource` of the event with this key, as JSON. */
    eventOf: (key: Sql) => sql`(
      select json_build_object('key', e.id, 'id', coalesce(e.host_id, e.id::text), 'type', e.type, 'createdAt', e.created_at,
        'data', e.data, 'ending', e.ending, 'job', ${endings.jobOf(sql`e.job_id`)})
      from docsfra.events e where e.id = ${key})`,

    /**
     * A body is not `repeatable` if it has result links or comes from `formatEvent`, since either may differ next time.
     */
    async renderBody(
      event: BodySource<Job>,
      { tenantId, attempt = 1 }: { tenantId: string; attempt?: number },
    ) {
      if (event.data === null) {
        const payload = await endings.payloadOf(event.job, event.ending);
        return { text: JSON.stringify(payload), repeatable: payload.result === null };
      }
      // A formatted body is stored at the first attempt. So a retry that gets here began before the host set
      // `formatEvent`, and must keep the plain envelope.
      const format = attempt === 1 ? formatEvent : undefined;
      const envelope = {
        id: event.id,
        type: event.type,
        timestamp: new Date(event.createdAt).toISOString(),
        tenantId,
      };
      return { text: await envelop(envelope, dataOf(event), format), repeatable: !format };
    },
  };
}
