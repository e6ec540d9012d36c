import { finishInvoiceBeside } from "./finish-invoice";

test("the first file has a database to itself", async () => {
  expect(await finishInvoiceBeside("first", "second")).toEqual({ outcome: "enqueued", received: ["42"] });
});
