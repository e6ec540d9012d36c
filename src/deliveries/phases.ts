// Conditions on a phase that name a column as well, without which its index cannot be used: see schema.prisma.
import { sql } from "../db/sql.js";

export const SCHEDULED = sql`phase = 'scheduled' and run_at is not null`;
export const QUEUED = sql`phase = 'waiting' and queued_xact is not null`;

/** Each phase has its own index, so a lane's pending deliveries are read one phase at a time. */
export const PHASES = [sql`phase = 'waiting'`, sql`phase = 'scheduled'`, sql`phase = 'leased'`];
