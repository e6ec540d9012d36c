export type Decision =
  { state: "delivered" | "exhausted"; retryInS: null } | { state: "pending"; retryInS: number };

/** What follows attempt number `attempt`. There is one attempt more than there are delays. */
export function decide(succeeded: boolean, attempt: number, delaysS: readonly number[]): Decision {
  if (succeeded) return { state: "delivered", retryInS: null };
  const delay = delaysS[attempt - 1];
  return delay === undefined ? { state: "exhausted", retryInS: null } : { state: "pending", retryInS: delay };
}
