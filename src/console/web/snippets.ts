/** Sample code that verifies a signature. It is not translated, and neither are its comments. */
export const VERIFYING = {
  Node: `import { createHmac, timingSafeEqual } from "node:crypto";

// body: the raw bytes, before any JSON parsing
// signature: the X-Signature header
export function verify(body, signature, secret) {
  const mac = createHmac("sha256", secret).update(body);
  const hex = mac.digest("hex");
  const expected = Buffer.from("sha256=" + hex);
  const given = Buffer.from(signature ?? "");
  return (
    given.length === expected.length &&
    timingSafeEqual(given, expected)
  );
}`,
  Python: `import hmac

# body: the raw bytes, before any JSON parsing
# signature: the X-Signature header
def verify(body, signature, secret):
    mac = hmac.new(secret.encode(), body, "sha256")
    expected = ("sha256=" + mac.hexdigest()).encode()
    given = (signature or "").encode()
    return hmac.compare_digest(given, expected)`,
};

/** The command downloads a sample PDF to upload, so that it works when pasted in any folder. */
export const uploadCommand = (publicUrl: string) => `curl -sS ${publicUrl}/portal/assets/latest/sample.pdf |
  curl -sS ${publicUrl}/v1/documents \\
    -H "Authorization: Bearer $API_KEY" \\
    -F "file=@-;filename=sample.pdf"`;
