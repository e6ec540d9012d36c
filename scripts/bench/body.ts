import { createKeyring } from "../../dist/encryption/keyring.js";
import type { Job } from "../../dist/generated/client.js";
import { buildPayload, type PayloadSource } from "../../dist/jobs/payload.js";
import { linkMaker } from "../../dist/jobs/result-links.js";
import { newId } from "../../dist/values/ids.js";
import { SECRET } from "./shared.js";

const makeLinks = linkMaker({
  keyring: createKeyring([SECRET]),
  publicUrl: () => "https://docsfra.example",
  ttlS: 86_400,
});

/** The body that a peer sends for a job: the same as ours. */
export const bodyOf = async (job: Job) =>
  JSON.stringify(await buildPayload({ ...job, key: job.id }, makeLinks));

const id = newId();
const completed: PayloadSource = {
  ...{ key: id, id, tenantId: id, batchId: null, externalItemRef: "invoice-1000", externalBatchRef: null },
  ...{
    status: "completed",
    pageCount: 4,
    partial: false,
    resultStored: true,
    errorCode: null,
    errorMessage: null,
  },
};
export const SAMPLE_PAYLOAD = await buildPayload(completed, makeLinks);
