/**
 * The parts of a `Response`. A real one wraps every body in a stream, which node:http and Fastify would only
 * unwrap again, so only the Fetch mount makes one.
 */
export type Answer = { status: number; headers: Headers; body: string | ReadableStream<Uint8Array> | null };

export function jsonAnswer(status: number, value: unknown): Answer {
  const body = JSON.stringify(value);
  const headers = new Headers();
  headers.set("content-type", "application/json; charset=utf-8");
  headers.set("content-length", String(Buffer.byteLength(body)));
  return { status, headers, body };
}
