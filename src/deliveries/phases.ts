// SQL conditions on a pending delivery's phase. The `is not null` tests are always true, but PostgreSQL cannot use the
// matching partial indexes without them: see schema.prisma.
import { sql } from "../db/sql.js";

export const SCHEDULED = sql`phase = 'scheduled' and run_at is not null`;
export const QUEUED = sql`phase = 'waiting' and queued_xact is not null`;

/** Each phase has its own index, so a lane's pending deliveries are read one phase at a time. */
export const PHASES = [sql`phase = 'waiting'`, sql`phase = 'scheduled'`, sql`phase = 'leased'`];
