import type { Completion, Failure } from "../jobs/transition.js";

export type Document = {
  /** The job's id. */
  id: string;
  tenantId: string;
  /** The name that the client sent. Do not trust it. */
  filename: string;
  bytes: Uint8Array;
  /** Fires at `PROCESSOR_TIMEOUT_MS`, or when the process stops. The result is ignored from then on. */
  signal: AbortSignal;
};

export type Reading = Completion | { error: Failure };

/**
 * Return `{ error }` for a document that cannot be read. Throw on a temporary fault, and the document is retried
 * later.
 */
export type ProcessDocument = (document: Document) => Reading | Promise<Reading>;
