// The callers' own books: what they committed, and when. The audit holds what was received against these.

export type Entry = {
  tenantId: string;
  type: string;
  /** Its transaction began no earlier than `begunAt`, and had committed by `committedAt`. */
  begunAt: number;
  committedAt: number;
  /** Its job was retried or erased afterwards, which cancels a webhook that is still pending. */
  withdrawn?: boolean;
  /** Its job was erased, which also takes it out of the feed. */
  erased?: boolean;
  /** The last release committed it. */
  byRelease: boolean;
};

/** Every committed event, by its `eventKey`. One that was rolled back is not in it. */
export type Ledger = Map<string, Entry>;

/** Names an event by two fields that every body has. No job of the run ends twice in the same way. */
export const eventKey = ({ event, id }: { event: string; id: string }) => `${event} ${id}`;
