// Says whose fault a failure was. Attempts, `explain` and `status` all use these rules.

/** The request failed through no fault of the receiver's, so it uses up no attempt. The message is for operators. */
export class OurFault extends Error {
  /** How long to wait before the request is made again. */
  readonly retryInS: number;

  constructor(message: string, retryInS = 5) {
    super(message);
    this.retryInS = retryInS;
  }
}

export const ATTEMPT_ERRORS = [
  "http_status",
  "timeout",
  "dns",
  "connection_refused",
  "connection_reset",
  "tls",
  "blocked_destination",
  "invalid_response",
] as const;

export type AttemptError = (typeof ATTEMPT_ERRORS)[number];

/** "unsure" means that our own network could cause it as well. The attempt counts either way. */
export type Blame = "receiver" | "unsure";

const FAILURES: Record<AttemptError, { blame: Blame; cause: string }> = {
  http_status: { blame: "receiver", cause: "the receiver answered" },
  timeout: { blame: "unsure", cause: "the receiver did not answer in time" },
  dns: { blame: "unsure", cause: "the receiver's name did not resolve" },
  connection_refused: { blame: "unsure", cause: "the receiver refused the connection" },
  connection_reset: { blame: "unsure", cause: "the receiver dropped the connection" },
  tls: { blame: "receiver", cause: "TLS with the receiver failed" },
  blocked_destination: {
    blame: "receiver",
    cause: "the destination is not public https, or the proxy refuses it, so it was not called",
  },
  invalid_response: { blame: "receiver", cause: "the receiver's answer was not HTTP" },
};

export const blameOf = (error: AttemptError): Blame => FAILURES[error].blame;

/** The cause of a failed attempt in plain words, or "" for one that succeeded. */
export function describeFailure(attempt: { error: AttemptError | null; statusCode: number | null }): string {
  const { error, statusCode } = attempt;
  if (error === null) return "";
  const { cause } = FAILURES[error];
  if (error !== "http_status") return `${cause} (${error})`;
  const redirect = Math.floor(Number(statusCode) / 100) === 3;
  return `${cause} ${statusCode}${redirect ? ", and redirects are not followed" : ""}`;
}
