import { existsSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { drain, startReceiver } from "docsfra/testing";
import { InvoicesController } from "../app.module";
import { startApp } from "./start-app";

/** Both files use the same ids, and each drains only once the other has committed. On one database they would clash. */
export async function finishInvoiceBeside(own: string, other: string) {
  const [{ app, docsfra, stop }, receiver] = [await startApp(), await startReceiver()];
  const { outcome } = await app.get(InvoicesController).finish("42", receiver.url);
  writeFileSync(`${own}.committed`, "");
  while (!existsSync(`${other}.committed`)) await sleep(20);
  await drain(docsfra);
  await Promise.all([receiver.close(), stop()]);
  return { outcome, received: receiver.received.map(({ payload }) => payload.id) };
}
