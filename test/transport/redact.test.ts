import fc from "fast-check";
import { expect, test } from "vitest";
import { excerptOf } from "../../src/transport/outcome.js";
import { startReceiver } from "../support/receiver.js";
import { sender } from "./peers.js";

const LINK = "https://files.example/r.md?expires=1&signature=SECRET";
const hex = (character) => character.charCodeAt(0).toString(16).padStart(2, "0");

/** The ways in which servers write a text that they echo. */
const SPELLINGS = {
  plain: (text) => text,
  "JSON with escaped slashes": (text) => JSON.stringify(text).replaceAll("/", "\\/"),
  "JSON with escaped signs": (text) => JSON.stringify(text).replace(/[&=+]/g, (sign) => `\\u00${hex(sign)}`),
  "JSON in JSON": (text) => JSON.stringify(JSON.stringify(text).replaceAll("/", "\\/")),
  HTML: (text) => text.replace(/[&/="]/g, (sign) => (sign === "&" ? "&amp;" : `&#x${hex(sign)};`)),
  "a URL": encodeURIComponent,
  "a form": (text) => new URLSearchParams({ text }).toString(),
};

/** The excerpt of a receiver that answers with what `echo` makes of the request. */
async function excerptFor(echo, { path = "/", credentials = "", headers = {} } = {}) {
  const receiver = await startReceiver(
    (request, response) => void response.writeHead(400).end(echo(request)),
  );
  const url = `http://${credentials}127.0.0.1:${receiver.port}${path}`;
  return (await sender()(url, { headers, secrets: Object.values(headers) })).excerpt;
}

test.each(Object.entries(SPELLINGS))(
  "a request that is echoed as %s shows no secret",
  async (_name, spell) => {
    const headers = {
      "x-key": 'SECRET/a+b="c"&d',
      "x-token": "Bearer SECRET/token==",
      cookie: "a=b; id=SECRETcookie",
    };
    const excerpt = await excerptFor(
      ({ path, headers }) => {
        const basic = headers.authorization.slice(6);
        const pieces = [
          headers["x-key"],
          headers["x-token"].slice(7),
          "SECRETcookie",
          basic,
          atob(basic),
          path,
        ];
        return [...pieces, ...new URL(path, "http://h").searchParams.values(), LINK, "visible"]
          .map(spell)
          .join("\n");
      },
      { headers, credentials: "user:SECRET%40pass@", path: "/hook?code=SECRET%2Fquery+x&pin=4711" },
    );
    expect(excerpt).not.toMatch(/SECRET|4711|dXNlcj|token|query/);
    expect(excerpt).toContain("visible");
  },
);

test("a secret that is cut short, by the excerpt's end or by the receiver, is hidden", async () => {
  const key = `SECRET${"k".repeat(5000)}`;
  const headers = { "x-key": key };
  expect(await excerptFor(() => `${".".repeat(1020)}${key}`, { headers })).toBe(`${".".repeat(1020)}***`);
  expect(await excerptFor(() => `bad key ${key.slice(0, 20)}...`, { headers })).toBe("bad key ***...");
  expect(await excerptFor(() => `${key.slice(0, 4089)} ${key}`, { headers })).toBe("*** ***");
});

test("a short value hides no part of a longer word", async () => {
  expect(await excerptFor(() => "error 4100 in line 1", { path: "/?v=1" })).toBe("error 4100 in line ***");
});

test.each([
  [`{"url":"${LINK}","ok":false}`, '{"url":"https://files.example/r.md?***","ok":false}'],
  ["https:\\/\\/u:SECRET@h.example\\/a?x=1\\u0026y=SECRET end", "https:\\/\\/u:***@h.example\\/a?*** end"],
  ["<pre>Cannot POST /hook?token=SECRET</pre>", "<pre>Cannot POST /hook?***</pre>"],
  ['{"Authorization": "Basic SECRET"}', '{"Authorization": "Basic ***"}'],
  ["<?xml?> Why? Basic authentication is required.", "<?xml?> Why? Basic authentication is required."],
])("with no request to go by, %s becomes %s", (text, shown) => {
  expect(excerptOf(text)).toBe(shown);
});

test("the excerpt of an excerpt is the same", () => {
  const pieces = [...'?/@:"\\ \0é😀*a', "https://", "%3F", "%2f", "authorization: Basic ", "\ud800", LINK];
  const texts = fc.tuple(
    fc.constantFrom(0, 990, 1015),
    fc.array(fc.constantFrom(...pieces), { minLength: 1, size: "medium" }),
  );
  const property = fc.property(texts, ([padding, parts]) => {
    const excerpt = excerptOf(" ".repeat(padding) + parts.join(""));
    expect(excerptOf(excerpt)).toBe(excerpt);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
