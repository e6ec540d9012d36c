import { type Query, sql } from "../../db/sql.js";
import { newId } from "../../ids.js";
import { isAwake } from "../../queue/presence.js";

/**
 * Makes this worker the scheduler, unless another live one is, and returns its term. Every statement that lets
 * a request out checks the term, so a frozen scheduler that wakes can do no harm.
 */
export async function elect(query: Query, worker: string): Promise<string | undefined> {
  const [won] = await query<{ term: string }>(sql`
    with sitting as materialized (select term, worker_id from docsfra.scheduler where id)
    insert into docsfra.scheduler as s (term, worker_id)
    select ${newId()}, ${worker}
    where not exists (
      select from sitting join docsfra.heartbeats h on h.id = sitting.worker_id
      where h.id <> ${worker} and ${isAwake(sql`h`)})
    on conflict (id) do update set term = excluded.term, worker_id = excluded.worker_id
    -- Of two that try at once, the second finds that the term has changed.
    where s.term = (select term from sitting)
    returning term`);
  return won?.term;
}
