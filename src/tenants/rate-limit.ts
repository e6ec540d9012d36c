import { z } from "zod";
import { type Query, sql } from "../db/sql.js";
import { check, DocsfraError } from "../values/errors.js";
import { ofTenant, tenantKey } from "./lookup.js";

/** These actions are rate limited because each lets a tenant make us send requests. */
const LIMITS = {
  test: { perMinute: 10, what: "tests" },
  replay: { perMinute: 60, what: "replays" },
  replayAll: { perMinute: 10, what: "bulk replays" },
};

export type LimitedAction = keyof typeof LIMITS;

/** Counts one action, and throws if it is over the limit. The count is in the database, so it covers all replicas. */
export async function checkRateLimit(query: Query, tenantId: string, action: LimitedAction): Promise<void> {
  const { perMinute, what } = LIMITS[check(z.enum(["test", "replay", "replayAll"]), action)];
  const over = sql`r.started_at <= now() - interval '1 minute'`;
  const { count, leftS } = await ofTenant(
    query<{ count: number; leftS: number }>(sql`
      insert into docsfra.rate_limits as r (tenant_id, action, started_at, count)
      select id, ${action}, now(), 1 from docsfra.tenants where id = ${tenantKey(tenantId)}
      on conflict (tenant_id, action) do update
      set started_at = case when ${over} then now() else r.started_at end, count = case when ${over} then 1 else r.count + 1 end
      returning count, ceil(60 - date_part('epoch', now() - started_at))::int as "leftS"`),
  );
  if (count > perMinute) {
    throw new DocsfraError(
      "rate_limited",
      `at most ${perMinute} ${what} a minute; try again in ${leftS} s`,
      leftS,
    );
  }
}
