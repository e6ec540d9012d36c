const LOCK_NOT_AVAILABLE = "55P03";

/** Whether this error means that a statement gave up waiting for a lock. */
export const isLockTimeout = (error: unknown): boolean =>
  (error as { code?: string } | undefined)?.code === LOCK_NOT_AVAILABLE;
