import type { Sql } from "../db/sql.js";

/** An event as the outbox sees it: enough to log it, and to hand it back for its body. */
export type EventSource = { key: string; type: string; job: { id: string } | null };

/** What the outbox needs from the part that owns the events. */
export type Sources = {
  /** An expression that gives the event as JSON. It goes into the statement that claims its deliveries. */
  eventOf(key: Sql): Sql;
  /** `repeatable` says that the same bytes will come out for every attempt, so that they need not be stored. */
  renderBody(
    event: EventSource,
    about: { tenantId: string; attempt: number },
  ): Promise<{ text: string; repeatable: boolean }>;
};
