import { buffer } from "node:stream/consumers";
import busboy from "busboy";
import fc from "fast-check";
import { expect, test } from "vitest";
import { partsOf } from "../../src/http/multipart.js";

const TYPE = "multipart/form-data; boundary=bound";

const pieces = fc.constantFrom(
  "\r\n",
  "\r",
  "--",
  "-",
  "boun",
  "\r\n--boun",
  "Content-Type: a/b",
  "\xff",
  "x",
);
const parts = fc.array(
  fc.record({
    name: fc.constantFrom("file", "ref"),
    type: fc.constantFrom("", "application/pdf", "text/plain; charset=koi8-r"),
    content: fc.array(pieces).map((all) => all.join("")),
  }),
  { maxLength: 4 },
);
const sizes = fc.array(fc.integer({ min: 1, max: 80 }), { minLength: 1 });

const encode = (all) =>
  `${all
    .map(({ name, type, content }) => {
      const head = `Content-Disposition: form-data; name="${name}"${type && `\r\ncontent-type: ${type}`}`;
      return `--bound\r\n${head}\r\n\r\n${content}\r\n`;
    })
    .join("")}--bound--`;

async function read(text, chunkSizes) {
  async function* chunks() {
    for (let at = 0, n = 0; at < text.length; n++) {
      const end = at + chunkSizes[n % chunkSizes.length];
      yield Buffer.from(text.slice(at, end), "latin1");
      at = end;
    }
  }
  const all = [];
  for await (const { name, type, bytes } of partsOf(TYPE, chunks())) {
    all.push({ name, type, content: (await buffer(bytes)).toString("latin1") });
  }
  return all;
}

test("a form's parts are the same however its bytes are split", async () => {
  const property = fc.asyncProperty(parts, sizes, async (sent, chunkSizes) => {
    expect(await read(`${encode(sent)}\r\n`, chunkSizes)).toEqual(sent);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a form that is cut short anywhere is refused", async () => {
  const property = fc.asyncProperty(parts, sizes, fc.nat(), async (sent, chunkSizes, at) => {
    const text = encode(sent);
    const cut = text.slice(0, at % text.length);
    await expect(read(cut, chunkSizes)).rejects.toMatchObject({ code: "malformed_multipart" });
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a form with a damaged byte is refused or keeps all its parts", async () => {
  const damage = fc.constantFrom("", "\0", '"', "\r\n", ":");
  const property = fc.asyncProperty(parts, sizes, fc.nat(), damage, async (sent, chunkSizes, place, by) => {
    const text = encode(sent);
    const at = place % text.length;
    const damaged = text.slice(0, at) + by + text.slice(at + 1);
    const count = await read(damaged, chunkSizes).then(
      ({ length }) => length,
      ({ code }) => code,
    );
    expect(["malformed_multipart", `\r\n${damaged}`.split("\r\n--bound\r\n").length - 1]).toContain(count);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("busboy still takes a PDF with no filename for text, so parts must be relabelled", () => {
  const fields = [];
  busboy({ headers: { "content-type": TYPE } })
    .on("field", (name) => fields.push(name))
    .end(encode([{ name: "file", type: "application/pdf", content: "%PDF" }]));
  expect(fields).toEqual(["file"]);
});
