// Addresses here are only classified. None is dialled.
import fc from "fast-check";
import { expect, test } from "vitest";
import { destinationPolicy } from "../../src/transport/address-guard.js";
import { callbackUrlSchema } from "../../src/transport/callback-url.js";
import { readSettings } from "../../src/values/settings.js";

const policyOf = (options = {}) => destinationPolicy(readSettings(options, {}));
const policy = policyOf();
const parse = (url, under = policy) => callbackUrlSchema(under).safeParse(url);

test.each([
  [" https://h.example/hook \n", "https://h.example/hook"],
  [" \t\u00a0", null],
  ["HTTPS://H.example/Hook?T=AbC", "https://h.example/Hook?T=AbC"],
  ["https://h.example/h?sp=%2Ftriggers%2Fmanual&a=b+c", "https://h.example/h?sp=%2Ftriggers%2Fmanual&a=b+c"],
  ["https://örnek.example/çağrı", "https://xn--rnek-4qa.example/%C3%A7a%C4%9Fr%C4%B1"],
  ["https://h.example", "https://h.example/"],
  ["https://h.example:443/a#fragment", "https://h.example/a"],
  ["https://u%40d:p%23w@h.example/", "https://u%40d:p%23w@h.example/"],
])("%j is taken as %j", (given, normal) => {
  expect(parse(given).data).toBe(normal);
});

test.each([
  ["h.example/hook", "no scheme"],
  ["h.example:8443/hook", "no scheme"],
  ["ftp://h.example/", "scheme ftp"],
  ["file:///etc/passwd", "scheme file"],
  ["http://h.example/", "scheme http"],
  ["https://u:100%@h.example/", "%25"],
  ["https://u:hunter2#x@h.example/", "percent-encode"],
  ["https://u:123#hunter2@h.example/", "percent-encode"],
  ["https://u:/hunter2@h.example/", "percent-encode"],
  ["https://h.example/a\nb", "U+000A"],
  ["https://h.exam\u200bple/", "U+200B"],
  ["https://h.example\\@other.example/", "backslash"],
  ["https://h.example:99999/", "host or port"],
  ["https://localhost./", "public"],
  [`https://h.example/${"a".repeat(2048)}`, "2048"],
])("%j is refused for %s", (given, cause) => {
  const { message } = parse(given).error.issues[0];
  expect(message).toContain(cause);
  expect(message).not.toContain("hunter2");
});

const PRIVATE_V4 = `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24
  192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/4 240.0.0.0/4
  168.63.129.16/32 161.26.0.0/16 166.8.0.0/14`
  .split(/\s+/)
  .map((cidr) => cidr.split("/"))
  .map(([address, bits]) => ({
    start: Buffer.from(address.split(".")).readUInt32BE(),
    size: 2 ** (32 - bits),
  }));

const SPELLINGS = [
  (bytes) => bytes.join("."),
  (bytes) => `${bytes.join(".")}.`,
  (bytes) => String(bytes.readUInt32BE()),
  (bytes) => `0x${bytes.toString("hex")}`,
  (bytes) => [...bytes].map((byte) => `0${byte.toString(8)}`).join("."),
  (bytes) => `${bytes[0]}.${bytes.readUIntBE(1, 3)}`,
  (bytes) => bytes.join("。").replace(/\d/g, (digit) => String.fromCharCode(0xff10 + Number(digit))),
  (bytes) => bytes.join("%2e"),
  ...["::ffff:", "::", "64:ff9b::", "64:ff9b:1::", "::ffff:0:"].map(
    (prefix) => (bytes) => `[${prefix}${bytes.join(".")}]`,
  ),
  (bytes) => `[2002:${bytes.toString("hex", 0, 2)}:${bytes.toString("hex", 2)}::]`,
];

test("every non-public IPv4 address is refused in every spelling", () => {
  const property = fc.property(
    fc.constantFrom(...PRIVATE_V4),
    fc.nat(),
    fc.constantFrom(...SPELLINGS),
    (range, n, spell) => {
      const bytes = Buffer.alloc(4);
      bytes.writeUInt32BE(range.start + (n % range.size));
      expect(parse(`https://${spell(bytes)}/`).error?.issues[0].message).toBe("must be a public address");
    },
  );
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("non-public IPv6 is refused, and public addresses beside the refused ranges are not", () => {
  const refused =
    ":: ::1 ::7f00:1 ::8.8.8.8 100::1 2001::1 2001:2::1 2001:10::1 2001:db8::1 3fff::1 5f00::1 fc00::1 fd12::1 fe80::1 fe80::1%lo fec0::1 ff02::1 4000::1 nonsense";
  expect(refused.split(" ").filter(policy.allowsAddress)).toEqual([]);
  const allowed =
    "9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 168.63.129.17 223.255.255.255 2600::1 ::ffff:11.0.0.0 64:ff9b::b00:0";
  expect(allowed.split(" ").filter((address) => !policy.allowsAddress(address))).toEqual([]);
});

test("the settings open only what they name", () => {
  const opened = policyOf({ webhookAllowNetworks: "10.1.0.0/16, 127.0.0.0/8", webhookAllowHttp: "loopback" });
  const urls = [
    "https://10.1.2.3/",
    "http://localhost:4000/",
    "http://127.0.0.1/",
    "https://10.2.0.1/",
    "http://h.example/",
  ];
  expect(urls.map((url) => parse(url, opened).success)).toEqual([true, true, true, false, false]);
});

test("no input throws, and a URL that is taken is in normal form", () => {
  const urls = fc.oneof(
    fc.webUrl({
      withFragments: true,
      withQueryParameters: true,
      authoritySettings: { withUserInfo: true, withIPv6: true },
    }),
    fc.string({ unit: "binary" }).map((text) => `https://${text}`),
  );
  const property = fc.property(urls, (url) => {
    const { data } = parse(url);
    if (data) expect(parse(data).data).toBe(data);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
