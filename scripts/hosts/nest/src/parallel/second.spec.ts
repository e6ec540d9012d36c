import { finishInvoiceBeside } from "./finish-invoice";

test("the second file has a database to itself", async () => {
  expect(await finishInvoiceBeside("second", "first")).toEqual({ outcome: "enqueued", received: ["42"] });
});
