import { DocsfraError } from "../errors.js";

/** The interactive transaction client of any Prisma client, plain or extended. Only a root has `$connect`. */
export type Transaction = {
  $queryRaw<T = unknown>(query: TemplateStringsArray, ...values: unknown[]): PromiseLike<T>;
  $connect?: never;
};

/** A root client would commit our write apart from the caller's own. */
export function assertTransaction(tx: Transaction): void {
  if (typeof tx?.$queryRaw !== "function" || typeof tx.$connect === "function") {
    throw new DocsfraError(
      "not_a_transaction",
      "pass the `tx` of prisma.$transaction(async (tx) => …), not the client itself",
    );
  }
}

/** For our own transactions: PostgreSQL ends one whose process has frozen, which would keep its rows locked. */
export async function endIfAbandoned(tx: Transaction): Promise<void> {
  await tx.$queryRaw`select set_config('idle_in_transaction_session_timeout', '10s', true)`;
}
