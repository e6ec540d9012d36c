type Fields = { code?: string; meta?: { driverAdapterError?: { cause?: { originalCode?: string } } } };

const LOCK_NOT_AVAILABLE = "55P03";

/** Whether this error, from pg or from Prisma, means that a statement gave up waiting for a lock. */
export function isLockTimeout(error: unknown): boolean {
  const { code, meta } = (error ?? {}) as Fields;
  return (meta?.driverAdapterError?.cause?.originalCode ?? code) === LOCK_NOT_AVAILABLE;
}
