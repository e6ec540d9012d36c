import type { Sql } from "../db/sql.js";
import type { SigningSecrets } from "../transport/sign.js";

/** What a webhook is about. The outbox only logs its id. */
export type Subject = { id: string };

/** The tenant that a webhook is for. `defaultUrl` is as it is stored. */
export type Recipient = { id: string; defaultUrl: string | null };

/**
 * What the outbox needs from the parts that use it. The two SQL expressions give JSON, and go into the statement
 * that loads a delivery. That saves two round trips, and shows the subject as it was at that moment.
 */
export type Sources = {
  subjectOf(key: Sql): Sql;
  recipientOf(key: Sql): Sql;
  renderBody(subject: Subject): Promise<string>;
  secretsFor(
    recipient: Recipient,
    origin: string,
  ): { signing: SigningSecrets; headers: Record<string, string> };
};
