// The applications in ./hosts, each built and run with its own tools in a project that has the package installed.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort } from "../src/local/free-port.js";
import { samplePdf } from "../src/local/sample-pdf.js";
import { startReceiver } from "../src/testing/index.js";
import { verifyWebhook } from "../src/verify.js";
import { onExit } from "./harness/cleanup.js";
import { createDatabase, query } from "./harness/database.js";
import { asEnvironment, type Environment, loopbackSettings, until } from "./harness/processes.js";
import { emptyFolder, run, start } from "./harness/project.js";

const TEXT = "Hello from a host";
const PDF = samplePdf([TEXT]);
const URL_TOKEN = "token-in-the-url";

/** Each host gets its own copy of the migrated database `template`. */
export function hostsIn(project: string, serverUrl: string, template: string) {
  const bin = (name: string) => join(project, "node_modules/.bin", name);

  function copy(host: string): string {
    cpSync(new URL(`hosts/${host}`, import.meta.url), join(project, host), { recursive: true });
    return join(project, host);
  }

  async function newEnvironment() {
    const [{ url }, port] = [await createDatabase(serverUrl, template), await freePort()];
    return asEnvironment({ ...loopbackSettings(url), port, publicUrl: `http://127.0.0.1:${port}/docs` });
  }

  /** What a tenant does: an upload, then its webhook, a poll, a download, and a request with a JSON body. */
  async function useAsTenant(cwd: string, args: string[], hostEnv: Environment = {}) {
    const [env, receiver] = [await newEnvironment(), await startReceiver()];
    const created = run(project, [bin("docsfra"), "tenant", "create", "--name", "Acme", "--json"], env);
    const { api_key, webhook_secret } = JSON.parse(created);
    const call = (path: string, { headers = {}, ...init }: RequestInit = {}) =>
      fetch(env.PUBLIC_URL + path, { ...init, headers: { authorization: `Bearer ${api_key}`, ...headers } });

    const host = start(cwd, args, { ...env, ...hostEnv });
    const unknown = await host.waitFor("an answer", () => call("/v1/jobs/unknown").catch(() => null));
    await host.waitFor("a 404", () => unknown.status === 404);

    const form = new FormData();
    const url = `${receiver.url}${URL_TOKEN}?key=${URL_TOKEN}`;
    form.append("callback_url", url);
    form.append("file", new Blob([new Uint8Array(PDF)]));
    // The upload routes answer 404 until the host's processor has started.
    const upload = await host.waitFor("the upload route", async () => {
      const answer = await call("/v1/documents", { method: "POST", body: form });
      return answer.status !== 404 && answer;
    });
    assert.equal(upload.status, 202);
    const { body, headers } = await host.waitFor("the webhook", () => receiver.received[0]);
    const payload = verifyWebhook(body, headers["x-signature"], webhook_secret);
    assert(payload && payload.status === "completed", `the webhook is forged or a failure: ${body}`);
    assert.equal((await (await call(`/v1/jobs/${payload.id}`)).json()).status, "completed");
    assert((await (await fetch(payload.result.markdown_url)).text()).includes(TEXT), "the result is wrong");

    const json = {
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ url }),
    };
    assert.equal(
      (await (await call("/v1/webhook-tests", { method: "POST", ...json })).json()).status_code,
      200,
    );
    assert.match(await (await call("/console")).text(), /<script/);
    await Promise.all([host.stop(), receiver.close()]);
    const signature = String(new URL(payload.result.markdown_url).searchParams.get("signature"));
    return { received: receiver.received, secrets: [api_key, webhook_secret, signature, URL_TOKEN, TEXT] };
  }

  return {
    express: () => useAsTenant(copy("express"), ["server.mjs"]),

    /** `sdkFolder` has the SDK's packages, with a copy of the API that is not the one that docsfra resolves. */
    async traced(sdkFolder: string) {
      const [sdk, file] = [join(sdkFolder, "sdk.cjs"), join(sdkFolder, "spans")];
      cpSync(new URL("../test/fixtures/tracing/sdk.cjs", import.meta.url), sdk);
      const args = ["--require", sdk, "server.mjs"];
      const { received, secrets } = await useAsTenant(copy("express"), args, { SPANS: file });

      const spans = readFileSync(file, "utf8").split("\n");
      const leak = spans.find((span) => secrets.some((secret) => span.includes(secret)));
      assert(!leak, `a span holds a secret or a document: ${leak}`);
      const sent = received.flatMap(({ headers }) => Object.keys(headers));
      assert.doesNotMatch(sent.join(), /trace|baggage/, "a trace header reached the receiver");
      // Ours, and one of each instrumentation, without which the above would prove nothing.
      for (const name of ["deliver webhooks", "POST", "pg.query"]) {
        assert(
          spans.some((span) => span.includes(`"name":"${name}`)),
          `there is no span ${name}`,
        );
      }
    },

    async bundles() {
      const [folder, bare] = [copy("bundle"), emptyFolder()];
      run(folder, ["node", "build.mjs"]);
      cpSync(join(folder, "out"), bare, { recursive: true });
      for (const file of ["server.cjs", "server.mjs"]) await useAsTenant(bare, [file]);
    },

    async next() {
      const folder = copy("next");
      assert.doesNotMatch(run(folder, [bin("next"), "build"]), /warning/i);
      await useAsTenant(folder, [bin("next"), "start", "--hostname", "127.0.0.1"]);
    },

    /** It is stopped while a webhook is in flight, which only its shutdown hook can still record. */
    async nest() {
      const [folder, env] = [copy("nest"), await newEnvironment()];
      run(folder, [bin("tsc")]);
      const host = start(folder, ["dist/main.js"], env);
      const answers = (path: string) =>
        fetch(env.PUBLIC_URL + path).then(
          ({ status }) => status,
          () => false,
        );
      assert.equal(await host.waitFor("an answer", () => answers("/v1/jobs/42")), 401);

      let stopped: Promise<unknown> | undefined;
      const receiver = await startReceiver({
        async answer({ payload }) {
          assert(payload.status === "completed");
          assert.equal(await (await fetch(payload.result.markdown_url)).text(), "# 42");
          stopped = host.stop();
          await until("the server to close", async () => !(await answers("/v1/jobs/42")));
        },
      });
      const body = new URLSearchParams({ url: receiver.url });
      await (await fetch(new URL("/invoices/42", env.PUBLIC_URL), { method: "POST", body })).text();
      await until("the webhook", () => stopped !== undefined);
      await stopped;
      await receiver.close();
      const recorded = await query(String(env.DATABASE_URL), "select state::text from docsfra.deliveries");
      assert.deepEqual(recorded, [{ state: "delivered" }]);
    },

    async jest() {
      const folder = copy("nest");
      const env = { ...(await newEnvironment()), DOCSFRA_LOG_LEVEL: "error" };
      writeFileSync(join(project, "sample.pdf"), PDF);
      // In one process and without --forceExit, so that a handle left open would keep it from ending.
      run(folder, [bin("jest"), "--runInBand", "webhooks"], env);

      // The template stays on the server, so it is dropped here.
      const templates = "select datname from pg_database where datname like 'docsfra_template_%'";
      const before = await query(serverUrl, templates);
      onExit(async () => {
        for (const { datname } of await query(serverUrl, templates))
          if (!before.some((old) => old.datname === datname))
            await query(serverUrl, `drop database ${datname}`);
      });
      run(folder, [bin("jest"), "--maxWorkers=2", "parallel"], { ...env, TEST_DATABASE_URL: serverUrl });
    },

    /** As an ES module and as CommonJS, under each way that TypeScript has of finding a package's types. */
    async types(typescript: string, file: string, module: string, resolution: string) {
      cpSync(new URL("hosts/types.ts", import.meta.url), join(project, file));
      const flags = `--strict --skipLibCheck --target es2022 --types node --module ${module} --moduleResolution ${resolution}`;
      run(project, [typescript, file, ...flags.split(" ")]);
      const printed = run(project, ["node", file.replace(/ts$/, "js")], await newEnvironment());
      assert.equal(printed, "null 0 401 function false");
    },
  };
}
