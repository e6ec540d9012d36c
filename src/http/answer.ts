/**
 * The parts of a `Response`. A real `Response` wraps every body in a stream, which node:http and Fastify would only
 * unwrap again, at a fifth of a poll's CPU time. So only the Fetch handler wraps a text body.
 */
export type Answer = { status: number; headers: Headers; body: string | ReadableStream<Uint8Array> | null };

/** Builds the `Response` that Hono requires. A text body is passed in `env.text` instead, where core.ts picks it up. */
export function respond(env: { text?: string }, { body, ...init }: Answer): Response {
  if (typeof body !== "string") return new Response(body, init);
  env.text = body;
  return new Response(null, init);
}

export function jsonAnswer(status: number, value: unknown): Answer {
  const body = JSON.stringify(value);
  const headers = new Headers();
  headers.set("content-type", "application/json; charset=utf-8");
  headers.set("content-length", String(Buffer.byteLength(body)));
  return { status, headers, body };
}
