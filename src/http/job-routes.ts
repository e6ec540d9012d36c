import type { FastifyInstance } from "fastify";
import { contextKey } from "../context.js";
import type { Docsfra } from "../docsfra.js";
import { isId } from "../ids.js";
import { getJob } from "../jobs/get.js";
import { checkLink } from "../results/links.js";
import { readResult } from "../results/read.js";
import { hashApiKey } from "../tenants/tenants.js";
import { deliveriesOf, describeDelivery } from "../webhooks/history.js";
import { replayJob } from "../webhooks/replay.js";
import { apiKeyOf, tenantOf } from "./auth.js";
import { HttpError, notFound } from "./errors.js";

type ById = { Params: { id: string } };
type ByLink = {
  Params: { id: string; file: string };
  Querystring: { expires?: unknown; signature?: unknown };
};

export function jobRoutes(app: FastifyInstance, docsfra: Docsfra): void {
  const context = docsfra[contextKey];
  const { pool, prisma, keyring } = context;

  app.get<ById>("/v1/jobs/:id", async (request) => {
    // Polls are most of the traffic, so one query checks the key and finds the job. Only a miss needs two.
    const payload = await getJob(context, { apiKeyHash: hashApiKey(apiKeyOf(request)) }, request.params.id);
    if (payload) return payload;
    await tenantOf(docsfra, request);
    throw notFound("job");
  });

  app.get<ById>("/v1/jobs/:id/deliveries", async (request) => {
    const tenantId = await tenantOf(docsfra, request);
    const { id } = request.params;
    if (!isId(id) || (await prisma.job.count({ where: { id, tenantId } })) === 0) throw notFound("job");
    return { deliveries: (await deliveriesOf(prisma, id)).map(describeDelivery) };
  });

  app.post<ById>("/v1/jobs/:id/deliveries", async (request, reply) => {
    const delivery = await replayJob(context, request.params.id, await tenantOf(docsfra, request));
    return reply.code(202).send(delivery);
  });

  // Silent, because a host's request log would hold the signed link.
  app.get<ByLink>("/v1/results/:id/:file", { logLevel: "silent" }, async (request, reply) => {
    const { id, file } = request.params;
    const state = checkLink(keyring, { ...request.query, id, file });
    if (state === "altered") throw new HttpError(403, "invalid_link", "the link has been altered");
    if (state === "expired") {
      throw new HttpError(410, "link_expired", "the link has expired; GET /v1/jobs/{id} gives a fresh one");
    }
    const markdown = file.endsWith(".md");
    const result = await readResult(pool, id, markdown ? "markdown" : "json");
    if (!result) throw notFound("result");
    return reply
      .type(`${markdown ? "text/markdown" : "application/json"}; charset=utf-8`)
      .header("content-disposition", `attachment; filename="${id}.${markdown ? "md" : "json"}"`)
      .header("x-content-type-options", "nosniff")
      .header("content-length", result.size)
      .send(result.stream);
  });
}
