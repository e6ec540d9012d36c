// A console on a throwaway database, with a host's traffic going to receivers that behave in different ways.
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { migrate } from "../../src/db/migrate.js";
import { createHandler } from "../../src/http/handler.js";
import { createDocsfra, type Docsfra, DocsfraError } from "../../src/index.js";
import { freePort } from "../../src/local/free-port.js";
import { createLogger } from "../../src/telemetry/log.js";
import { onExit } from "../harness/cleanup.js";
import { anyServer, createDatabase } from "../harness/database.js";
import { loopbackSettings } from "../harness/processes.js";
import { healthy, rateLimited, slow, startReceiver, withOutages, wrongSecret } from "./receivers.js";

/** Each sends `size` documents of one `kind` about every `everyS` seconds. */
const TENANTS = [
  { id: "northwind", name: "Northwind Traders", kind: "invoice", everyS: 0.7, size: 1, answer: healthy },
  { id: "contoso", name: "Contoso Insurance", kind: "claim", everyS: 2, size: 1, answer: withOutages },
  { id: "fabrikam", name: "Fabrikam Legal", kind: "contract", everyS: 4, size: 1, answer: slow },
  { id: "ornek", name: "Örnek Lojistik", kind: "irsaliye", everyS: 70, size: 60, answer: rateLimited(3) },
  { id: "globex", name: "Globex Payroll", kind: "payslip", everyS: 25, size: 1, answer: wrongSecret },
  { id: "initech", name: "Initech", kind: "report", everyS: 30, size: 1, answer: healthy, paused: true },
  { id: "tailspin", name: "Tailspin Toys", kind: "receipt", everyS: 30, size: 1 },
];

const EVENTS = {
  "invoice.paid": {
    description: "An invoice was paid in full.",
    example: {
      number: "2027-0042",
      cents: 125000,
      currency: "EUR",
      pdf: "https://example.com/2027-0042.pdf",
    },
  },
  "invoice.overdue": {
    description: "An invoice has passed its due date.",
    example: { number: "2027-0042", daysLate: 3 },
  },
  "member.invited": {
    description: "Someone was invited to the account.",
    example: { email: "new@example.com", role: "viewer" },
  },
};

/** Each is saved for its tenant, and has a receiver of its own. */
const ENDPOINTS = [
  {
    tenantId: "northwind",
    name: "ledger",
    description: "Accounting",
    events: ["invoice.*"],
    answer: healthy,
  },
  { tenantId: "contoso", name: "warehouse", description: "Data warehouse", events: ["*"], answer: healthy },
  {
    tenantId: "contoso",
    name: "crm",
    description: "CRM",
    events: ["invoice.paid", "member.invited"],
    answer: wrongSecret,
  },
];

async function keepPublishing(docsfra: Docsfra<typeof EVENTS>): Promise<never> {
  const types = Object.keys(EVENTS) as (keyof typeof EVENTS)[];
  for (let count = 0; ; count++) {
    const type = types[count % types.length] ?? "invoice.paid";
    const { example } = EVENTS[type];
    const ref = "number" in example ? `2027-${1001 + count}` : undefined;
    const event = {
      tenantId: count % 2 ? "northwind" : "contoso",
      type,
      ref,
      data: { ...example, number: ref },
    };
    await docsfra.transaction((tx) => docsfra.publish(tx, event)).catch(unlessErased);
    await sleep(3000 * Math.random());
  }
}

/** Someone may have erased the tenant or the job in the console. */
function unlessErased(error: unknown): void {
  if (!(error instanceof DocsfraError)) throw error;
}

/** What a host does: it creates jobs, works on them, and ends each in a transaction. */
async function processDocuments(
  docsfra: Docsfra,
  { id: tenantId, kind, size }: (typeof TENANTS)[0],
  first: number,
) {
  const ids = await docsfra.transaction(async (tx) => {
    const externalBatchRef = `${kind}-run-${first}`;
    const batch = size > 1 ? await docsfra.createBatch(tx, { tenantId, externalBatchRef }) : undefined;
    const refs = Array.from({ length: size }, (_, index) => `${kind}-${first + index}`);
    const jobs = refs.map((externalItemRef) => ({ tenantId, batchId: batch?.id, externalItemRef }));
    return (await docsfra.createJobs(tx, jobs)).map(({ id }) => id);
  });
  await sleep(2000 * Math.random());
  await docsfra.transaction(async (tx) => {
    for (const id of ids) {
      const luck = Math.random();
      const result = { markdown: `# A demo ${kind}\n`, json: { kind } };
      if (luck < 0.04)
        await docsfra.failJob(tx, id, { code: "encrypted_document", message: "The PDF needs a password." });
      else
        await docsfra.completeJob(tx, id, {
          pageCount: 2 + Math.floor(12 * Math.random()),
          partial: luck < 0.08,
          result,
        });
    }
  });
}

async function keepSending(docsfra: Docsfra, tenant: (typeof TENANTS)[0]): Promise<never> {
  for (let first = 1001; ; first += tenant.size) {
    processDocuments(docsfra, tenant, first).catch(unlessErased);
    await sleep(tenant.everyS * 1000 * (0.5 + Math.random()));
  }
}

export async function showConsole(): Promise<void> {
  console.log(
    "Starting a throwaway PostgreSQL, and DocsFra with its retries cut to 5 s, 10 s, 20 s and 40 s.",
  );
  const database = await createDatabase((await anyServer()).url);
  await migrate(database.url);
  const port = await freePort();
  const docsfra = await createDocsfra({
    ...loopbackSettings(database.url),
    publicUrl: `http://127.0.0.1:${port}`,
    webhookRetryDelaysS: [5, 10, 20, 40],
    events: EVENTS,
    logger: createLogger("error"),
  });
  onExit(docsfra.close);
  await once(createServer(createHandler(docsfra).node).listen(port, "127.0.0.1"), "listening");
  await docsfra.startWorker({ roles: ["webhooks", "processor"] });

  for (const { id, name, answer, paused } of TENANTS) {
    await docsfra.createTenant({
      id,
      name,
      paused,
      defaultCallbackUrl: answer && (await startReceiver(id, answer)),
    });
  }

  for (const { name, answer, ...endpoint } of ENDPOINTS) {
    const url = await startReceiver(`${name}.${endpoint.tenantId}`, answer);
    await docsfra.transaction((tx) => docsfra.upsertEndpoint(tx, { ...endpoint, url }));
  }

  async function printLinks() {
    console.log(`\nThe console:       ${(await docsfra.createConsoleLink({ name: "demo" })).url}`);
    const { items } = await docsfra.listTenants({ search: "contoso" });
    for (const { id } of items) console.log(`A tenant's portal: ${(await docsfra.createPortalLink(id)).url}`);
    console.log(
      "\nEach link works once. Press Enter for new ones, and Ctrl-C to stop and remove everything.",
    );
  }
  await printLinks();
  createInterface(process.stdin).on("line", printLinks);
  await Promise.all([keepPublishing(docsfra), ...TENANTS.map((tenant) => keepSending(docsfra, tenant))]);
}
