// An error that escapes a handler would end the host's process. Here it fails the test run as an unhandled one.
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { createHandler } from "../../src/http/handler.js";
import { COMPLETION, pdf } from "../support/app.js";
import { MOUNTS, outcome, startApi } from "./mounts.js";

const throwing = () => {
  throw new Error("the host's own fault");
};
const rejecting = async () => throwing();

describe.each([
  ["throws", throwing],
  ["rejects", rejecting],
])("when it %s", (_name, fail) => {
  test("a host's logger stops neither an answer nor the processor", async () => {
    const app = await startApi("node:http", {
      logger: { debug: fail, info: fail, warn: fail, error: fail },
      processDocument: () => COMPLETION,
      handlerOptions: { authorizeOperator: fail },
    });
    await app.docsfra.startWorker({ roles: ["processor"] });
    await app.settled((await app.upload([pdf()])).body.id);
    const answer = await app.api("/console/api/jobs", { headers: { "x-docsfra-console": "1" } });
    expect(outcome(answer)).toBe("500 internal");
  });

  test("a host's `next` ends only that request", async () => {
    const app = await startApi((docsfra) => {
      const { node } = createHandler(docsfra);
      return (request, response) => node(request, response, fail);
    });
    await expect(app.api("/elsewhere", { signal: AbortSignal.timeout(5000) })).rejects.toThrow(
      "fetch failed",
    );
    expect(app.errors()).toMatchObject([{ cause: "the host's own fault" }]);
    expect(outcome(await app.api("/v1/jobs"))).toBe("200");
  });
});

// A Fetch host has parsed the URL before it calls us.
test.each(MOUNTS.filter((mount) => mount !== "Fetch"))(
  "in %s, a malformed target or Host header is answered, and is no fault of ours",
  async (mount) => {
    const app = await startApi(mount);
    const targets = [
      "//",
      "/\\",
      "*",
      "http://[/docs/v1/jobs",
      "http://a:b@h/docs/v1/jobs",
      "/docs/portal/%",
      "/docs/v1/jobs/%E0",
    ];
    const hosts = ["", "[", "a b", "a:b@h", "h:99999", "\u00e9"];
    for (const [target, host] of [
      ...targets.map((target) => [target, "h"]),
      ...hosts.flatMap((host) => ["/docs/v1/jobs", "/docs/portal/api/jobs"].map((target) => [target, host])),
    ]) {
      const socket = connect(app.port, "127.0.0.1");
      socket.write(`GET ${target} HTTP/1.1\r\nHost: ${host}\r\nConnection: close\r\n\r\n`);
      expect(await text(socket), `${target} at ${host}`).toMatch(/^HTTP\/1.1 [24]/);
    }
    expect(app.errors()).toEqual([]);
  },
);
