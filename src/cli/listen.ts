import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { type Command, InvalidArgumentError, Option } from "commander";
import { type Docsfra, DocsfraError } from "../index.js";
import { LOCAL_FOLDER } from "../local/local-mode.js";
import { describeError } from "../telemetry/log.js";
import { verifyWebhook } from "../verify.js";
import { jsonOption, readStdin, whole } from "./arguments.js";
import { type JsonFlag, print, printJson, tell } from "./output.js";
import { everyItem, withDocsfra } from "./session.js";
import { untilStopped } from "./signals.js";

/** Far more than any payload. */
const MAX_BODY_BYTES = 2 ** 20;

type Flags = JsonFlag & { port: number; status: number; secretStdin?: boolean; api?: URL; forwardTo?: URL };

/** A loopback address may omit `http://`. Guessing that scheme for another host could send the API key unencrypted. */
function httpUrl(given: string): URL {
  const text = given.trim().replace(/^(?=(localhost|127\.0\.0\.1|\[::1\])([:/]|$))/i, "http://");
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  throw new InvalidArgumentError("Give a URL that starts with https:// or http://.");
}

export function addListenCommand(program: Command): void {
  program
    .command("listen")
    .description(
      "receive webhooks on loopback, verify them and print them; or, with --api, forward your events",
    )
    .option("--port <port>", "the port to listen on", whole(0, 65_535), 4000)
    .option(
      "--status <code>",
      "the answer to a verified webhook; try 500 to see retries",
      whole(200, 599),
      200,
    )
    .addOption(
      new Option("--api <url>", "read the feed of this API from now on, with the key in DOCSFRA_API_KEY")
        .argParser(httpUrl)
        .conflicts(["port", "status"]),
    )
    .option("--forward-to <url>", "with --api: post each event here, as its webhook", httpUrl)
    .option("--secret-stdin", "read secrets from standard input, one a line, in place of WEBHOOK_SECRET")
    .addOption(jsonOption())
    .action(listen);
}

async function listen(flags: Flags): Promise<void> {
  const { api, forwardTo } = flags;
  if (!api !== !forwardTo) throw new DocsfraError("invalid_field", "give --api and --forward-to together");
  const given = flags.secretStdin ? await readStdin() : (process.env.WEBHOOK_SECRET ?? "");
  const secrets = given.split("\n").flatMap((line) => line.trim() || []);
  // forward.js is imported lazily, so that the other commands start without loading got.
  if (api && forwardTo) return (await import("./forward.js")).forward({ ...flags, api, forwardTo }, secrets);
  if (secrets.length > 0) return receive(flags, async () => secrets);
  if (!flags.secretStdin && !process.env.DATABASE_URL && existsSync(LOCAL_FOLDER))
    return withDocsfra((docsfra) => receive(flags, () => secretsOfTenants(docsfra)));
  throw new DocsfraError(
    "invalid_setting",
    "give the webhook secret in WEBHOOK_SECRET or with --secret-stdin",
  );
}

/** The secrets are read for each webhook, because a tenant may be created or its secret rotated while we listen. */
async function secretsOfTenants(docsfra: Docsfra): Promise<string[]> {
  const secrets: string[] = [];
  for await (const { id } of everyItem(docsfra.listTenants)) {
    const { inForce, announced } = await docsfra.getWebhookSecrets(id);
    secrets.push(inForce, ...(announced ? [announced] : []));
  }
  return secrets;
}

async function readBody(request: IncomingMessage): Promise<Buffer> {
  let body = Buffer.alloc(0);
  for await (const chunk of request) if (body.length < MAX_BODY_BYTES) body = Buffer.concat([body, chunk]);
  return body;
}

async function receive(flags: Flags, findSecrets: () => Promise<string[]>) {
  const server = createServer(async (request, response) => {
    try {
      const [body, secrets] = await Promise.all([readBody(request), findSecrets()]);
      const payload = secrets.length > 0 && verifyWebhook(body, request.headers["x-signature"], secrets);
      const answered = payload ? flags.status : 401;
      const attempt = Number(request.headers["x-webhook-attempt"]) || null;
      response.writeHead(answered).end();
      const now = new Date().toISOString();
      if (flags.json)
        await print(
          JSON.stringify({ verified: Boolean(payload), attempt, answered, payload: payload || null }),
        );
      else if (!payload)
        await print(`${now}  refused: the signature is missing, or not by a known secret; answered 401`);
      else
        await Promise.all([
          print(`${now}  verified ${payload.event}, attempt ${attempt}; answered ${answered}`),
          printJson(payload),
        ]);
    } catch {
      // The sender went away, or signed something that is not JSON.
      response.destroy();
    }
  });
  await once(server.listen(flags.port, "127.0.0.1"), "listening");
  server.on("error", (error) => tell(describeError(error)));
  const stopped = untilStopped();
  tell(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await stopped;
  server.close().closeAllConnections();
}
