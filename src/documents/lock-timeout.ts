type Fields = { code?: string; meta?: { driverAdapterError?: { cause?: { originalCode?: string } } } };

const LOCK_NOT_AVAILABLE = "55P03";

/** Whether a statement of pg's or of Prisma's gave up on a lock that another transaction holds. */
export function isLockTimeout(error: unknown): boolean {
  const { code, meta } = (error ?? {}) as Fields;
  return (meta?.driverAdapterError?.cause?.originalCode ?? code) === LOCK_NOT_AVAILABLE;
}
