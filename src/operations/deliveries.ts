import type { Context } from "../context.js";
import type { AttemptError, DeliveryState } from "../generated/client.js";
import { maskPasswords } from "../text.js";
import { addReplays, type Replayable } from "../webhooks/replay.js";

const PAGE = 1000;

/** `since` and `until` go by when a delivery finished or, while it is pending, when it was made. */
export type Filter = { tenant?: string; state?: DeliveryState; since?: Date; until?: Date };

type Needs = Pick<Context, "pool">;

/** The matching deliveries, newest first. Going down by id, a run never meets the replays that it adds. */
async function* pages<Row extends { id: string }>(
  { pool }: Needs,
  filter: Filter,
  columns: string,
  where = "true",
) {
  let before: string | undefined;
  do {
    const { rows } = await pool.query<Row>(
      `select d.id, ${columns} from docsfra.deliveries d
       where ($1::uuid is null or d.id < $1)
         and ($2::uuid is null or d.tenant_id = $2)
         and ($3::docsfra.delivery_state is null or d.state = $3)
         and ($4::timestamptz is null or coalesce(d.finished_at, d.created_at) >= $4)
         and ($5::timestamptz is null or coalesce(d.finished_at, d.created_at) < $5)
         and ${where}
       order by d.id desc limit ${PAGE}`,
      [before, filter.tenant, filter.state, filter.since, filter.until],
    );
    yield rows;
    before = rows[PAGE - 1]?.id;
  } while (before);
}

export type Listed = {
  id: string;
  job_id: string;
  tenant_id: string;
  state: DeliveryState;
  url: string | null;
  attempt_count: number;
  status_code: number | null;
  error: AttemptError | null;
  created_at: Date;
  finished_at: Date | null;
  next_attempt_at: Date | null;
};

export async function* listDeliveries(context: Needs, filter: Filter): AsyncGenerator<Listed> {
  const columns = `job_id, tenant_id, state, url, attempt_count, status_code, error, created_at, finished_at,
    run_at as next_attempt_at`;
  for await (const page of pages<Listed>(context, filter, columns)) {
    for (const row of page) yield { ...row, url: row.url && maskPasswords(row.url) };
  }
}

/**
 * Replays each job whose last delivery matches, unless that was a replay and arrived. So running it again,
 * after an interruption or not, sends nothing twice. Yields the totals after each page.
 */
export async function* replayDeliveries(context: Needs, filter: Filter, dryRun: boolean) {
  const columns = `d.job_id as "jobId", d.tenant_id as "tenantId", d.number,
    coalesce((select callback_url from docsfra.jobs where id = d.job_id),
      (select default_callback_url from docsfra.tenants where id = d.tenant_id)) as url`;
  const replayable = `d.state <> 'pending' and (d.state <> 'delivered' or d.number = 1)
    and not exists (select from docsfra.deliveries where job_id = d.job_id and number > d.number offset 0)`;
  const totals = { replayed: 0, no_destination: 0 };
  for await (const page of pages<Replayable & { id: string }>(context, filter, columns, replayable)) {
    const addressed = page.filter((delivery) => delivery.url);
    totals.no_destination += page.length - addressed.length;
    totals.replayed += (dryRun ? addressed : await addReplays(context, addressed)).length;
    yield { ...totals };
  }
}
