import type { Completion, Failure } from "../jobs/transition.js";

export type Document = {
  /** The job's id. */
  id: string;
  tenantId: string;
  /** As the client sent it, so not to be trusted. */
  filename: string;
  bytes: Uint8Array;
  /** Fires at `PROCESSOR_TIMEOUT_MS`, or when the process stops. The result is ignored from then on. */
  signal: AbortSignal;
};

export type Reading = Completion | { error: Failure };

/** Return `{ error }` for a document that cannot be read. Throw for a passing fault, to have it tried again later. */
export type ProcessDocument = (document: Document) => Reading | Promise<Reading>;
