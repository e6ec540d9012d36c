import { DocsfraError } from "../values/errors.js";
import type { Answer } from "./answer.js";
import { HttpError } from "./errors.js";

export const MIB = 2 ** 20;

/** The size limit of any body that is not an upload. */
const MAX_SMALL_BODY_KIB = 64;

/** A client that stays below this rate is cut off, because it only ties up a connection. */
const MIN_BYTES_PER_S = 1024;

/** Limits on draining the body of a refused request: its size, the total time, and the time without a byte. */
const DISCARD = { bytes: 128 * MIB, totalMs: 60_000, idleMs: 5000 };

export function alreadyRead(): HttpError {
  const message =
    "the application read the request's body before DocsFra could: mount DocsFra's handler ahead of any " +
    "multipart parser, such as multer, and do not read the body in `authenticate`";
  return new HttpError("internal_error", message, { cause: new DocsfraError("invalid_setting", message) });
}

export type Body = ReturnType<typeof bodyOf>;

/** All reading of a request's body goes through this, so our time limits apply whatever the host's server allows. */
export function bodyOf(request: Request, idleMs: number) {
  const announced = request.headers.get("content-length");
  const sent = announced ? announced !== "0" : request.body || request.headers.has("transfer-encoding");
  let state: "open" | "ended" | "failed" = sent ? "open" : "ended";
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;

  async function read(withinMs: number): Promise<Uint8Array | undefined> {
    if (!request.body) return undefined;
    if (!reader && (request.bodyUsed || request.body.locked)) throw alreadyRead();
    reader ??= request.body.getReader();
    const reading = reader.read();
    let timer: NodeJS.Timeout | undefined;
    try {
      const { value, done } = await new Promise<ReadableStreamReadResult<Uint8Array>>((resolve, reject) => {
        reading.then(resolve, reject);
        // After a blocked event loop, timers fire before waiting bytes are read. So give those one turn.
        timer = setTimeout(() => setImmediate(() => reject(tooSlow())), withinMs);
      });
      if (done) state = "ended";
      return value;
    } catch (error) {
      state = "failed";
      throw error instanceof HttpError ? error : new HttpError("bad_request", "the body was cut short");
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * The client has a budget of `mostMs`, which waiting uses up and each byte refills. Both silence and a trickle
   * exhaust it.
   */
  async function* chunks(mostMs = idleMs) {
    for (let leftMs = mostMs; ; ) {
      const started = performance.now();
      const bytes = await read(leftMs);
      if (!bytes) return;
      leftMs = Math.max(0, leftMs - (performance.now() - started));
      leftMs = Math.min(mostMs, leftMs + (1000 * bytes.length) / MIN_BYTES_PER_S);
      yield bytes;
    }
  }

  async function* within(maxBytes: number, tooLarge: () => Error) {
    if (Number(announced) > maxBytes) throw tooLarge();
    let size = 0;
    for await (const bytes of chunks()) {
      size += bytes.length;
      if (size > maxBytes) throw tooLarge();
      yield bytes;
    }
  }

  async function small() {
    const tooLarge = () => new HttpError("too_large", `the body must have at most ${MAX_SMALL_BODY_KIB} KiB`);
    const all: Uint8Array[] = [];
    for await (const bytes of within(MAX_SMALL_BODY_KIB * 1024, tooLarge)) all.push(bytes);
    return Buffer.concat(all);
  }

  async function discard() {
    const deadline = performance.now() + DISCARD.totalMs;
    let size = 0;
    for await (const bytes of chunks(Math.min(idleMs, DISCARD.idleMs))) {
      size += bytes.length;
      if (size > DISCARD.bytes || performance.now() > deadline) return;
    }
  }

  /**
   * Many clients read no answer until they have sent their whole body, and get a broken pipe if we close first.
   * So the answer goes out whole at once, but ends only when we have discarded the rest of the body, or given up.
   * The connection is then closed, so that a body that never ends cannot hold it.
   */
  function settle(answer: Answer): Answer {
    if (state === "ended") return answer;
    answer.headers.set("connection", "close");
    const text = answer.body;
    if (state === "failed" || typeof text !== "string") return answer;
    const body = new ReadableStream<Uint8Array>(
      {
        start: (controller) => controller.enqueue(Buffer.from(text)),
        async pull(controller) {
          await discard().catch(() => {});
          // Cancelling ends any pending read, which clears that read's timer.
          reader?.cancel().catch(() => {});
          controller.close();
        },
      },
      { highWaterMark: 0 },
    );
    return { ...answer, body };
  }

  return { within, small, settle };
}

const tooSlow = () =>
  new HttpError("upload_too_slow", `the upload stopped, or fell below ${MIN_BYTES_PER_S} bytes a second`);
