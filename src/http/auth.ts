import type { FastifyRequest } from "fastify";
import type { Docsfra } from "../docsfra.js";
import { HttpError } from "./errors.js";

export function apiKeyOf(request: FastifyRequest): string {
  const key = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
  if (!key) throw new HttpError(401, "unauthorized", "send the header Authorization: Bearer <api key>");
  return key;
}

export async function tenantOf(docsfra: Docsfra, request: FastifyRequest): Promise<string> {
  const tenantId = await docsfra.authenticate(apiKeyOf(request));
  if (!tenantId) throw new HttpError(401, "unauthorized", "the API key is not known");
  return tenantId;
}
