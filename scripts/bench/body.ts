import { createKeyring } from "../../dist/encryption/keyring.js";
import type { Job } from "../../dist/generated/client.js";
import { buildPayload } from "../../dist/jobs/payload.js";
import { linkMaker } from "../../dist/jobs/result-links.js";
import { SECRET } from "./shared.js";

const makeLinks = linkMaker({
  keyring: createKeyring([SECRET]),
  publicUrl: () => "https://docsfra.example",
  ttlS: 86_400,
});

/** The body that a peer sends for a job: the same as ours. */
export const bodyOf = async (job: Job) =>
  JSON.stringify(await buildPayload({ ...job, key: job.id }, makeLinks));
