// Long polling: `getJob` can wait for its job to complete or fail.
import { z } from "zod";
import { only, type Query, sql } from "../db/sql.js";
import { type Waiting, type WaitOptions, waitFields } from "../events/waiting.js";
import { check } from "../values/errors.js";
import { isFinished, jobKey } from "./lookup.js";
import type { Payload } from "./payload.js";

const optionsSchema = z.strictObject(waitFields);

/** An SQL condition that is true once the watched job has finished or been erased. */
const HAS_ENDED = sql`not exists (select from docsfra.jobs where id = watched.key and finished_at is null offset 0)`;

type Poll = (tenantId: string, id: string) => Promise<Payload | null>;

export const jobWaiting = (query: Query, waiting: Waiting, poll: Poll) => ({
  /** The payload with fresh links, or null if the tenant has no such job. With `waitS`, it waits for the job to end. */
  async getJob(tenantId: string, id: string, options: WaitOptions = {}): Promise<Payload | null> {
    const { waitS, signal } = check(optionsSchema, options);
    if (waitS === 0) return poll(tenantId, id);
    return waiting.until(tenantId, { waitS, signal }, async () => {
      const answer = await poll(tenantId, id);
      if (!answer || isFinished(answer)) return { answer };
      const { key } = await only(query<{ key: string | null }>(sql`select ${jobKey(id)} as key`));
      return { answer, watch: { changed: HAS_ENDED, key } };
    });
  },
});
