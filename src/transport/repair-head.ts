// Node's parser drops the connection at the first irregular byte of an answer's head (its status line and headers),
// even with `insecureHTTPParser`. Real firewalls and servers send such bytes with a 200, and we would then post the
// webhook five times. So we read each head first, and give the parser a well-formed one with the same meaning.
import type { Socket } from "node:net";

/** Only this much of a longer head is read. */
export const MAX_HEAD_BYTES = 256 * 1024;

const STATUS_LINE = /^HTTP\/\d(?:\.\d)?[ \t]+([1-9]\d\d)(?!\d)/i;
const BLANK_LINE = /\n\r{0,2}\n/g;
const REGULAR =
  /^HTTP\/1\.[01] \d{3}(?: [\t -~\x80-\xff]*)?\r\n(?:[\w!#$%&'*+.^`|~-]+:[\t -~\x80-\xff]*\r\n)*\r\n$/;
const FRAMING = /\n(?:content-length|transfer-encoding):[^\r]*/gi;
const REGULAR_FRAMING = /^\n(?:content-length: *\d{1,15}|transfer-encoding: *chunked)$/i;

/** Buffers what `socket` receives until the head of a final answer is complete, and repairs that head if needed. */
export function repairNextHead(socket: Socket): void {
  const { push } = socket;
  let held = "";

  function release(text: string, ended: boolean): boolean {
    socket.push = push;
    const wantsMore = text === "" || socket.push(Buffer.from(text, "latin1"));
    return ended ? socket.push(null) : wantsMore;
  }

  function receive(chunk: Buffer | null): boolean {
    const ended = chunk === null;
    let searchFrom = Math.max(0, held.length - 3);
    held += chunk?.toString("latin1") ?? "";
    for (;;) {
      held = held.trimStart();
      if (!"HTTP/".startsWith(held.slice(0, 5).toUpperCase())) return release(held, ended);
      BLANK_LINE.lastIndex = searchFrom;
      const whole = BLANK_LINE.test(held);
      if (!whole && !ended && held.length < MAX_HEAD_BYTES) return true;

      const head = whole ? held.slice(0, BLANK_LINE.lastIndex) : held;
      const status = Number(STATUS_LINE.exec(head)?.[1]);
      // With no status line, the parser's own error is the right one.
      if (!status || !head.includes("\n")) return release(held, ended);
      if (status >= 200 || status === 101) {
        return release(
          isRegular(head, status) ? held : mended(head, status) + held.slice(head.length),
          ended,
        );
      }
      // An interim answer, such as 100 Continue. The final one follows.
      held = held.slice(head.length);
      searchFrom = 0;
    }
  }

  socket.push = receive;
}

function isRegular(head: string, status: number): boolean {
  if (head.length >= MAX_HEAD_BYTES || !REGULAR.test(head)) return false;
  const [framing, second] = head.match(FRAMING) ?? [];
  if (!framing) return true;
  // A 204 or 304 has no body. If one were sent anyway, it would be read as the start of the next answer.
  if (status === 204 || status === 304) return !second && /length: *0$/i.test(framing);
  return !second && REGULAR_FRAMING.test(framing);
}

/**
 * Builds a head with only the headers that we read. It closes the connection, since the end of this answer is
 * uncertain.
 */
function mended(head: string, status: number): string {
  const unfolded = head.replace(/\r?\n[ \t]+/g, " ");
  const header = (name: string) =>
    new RegExp(`\\n${name}[ \\t]*:([^\\r\\n]{0,2048})`, "i")
      .exec(unfolded)?.[1]
      ?.replace(/[^ -~\x80-\xff]/g, " ")
      .trim();
  const lines = [`HTTP/1.1 ${status} `, "connection: close"];
  for (const name of ["location", "retry-after", "date"]) {
    const value = header(name);
    if (value) lines.push(`${name}: ${value}`);
  }
  const length = /^\d{1,15}\b/.exec(header("content-length") ?? "")?.[0];
  if (/chunked/i.test(header("transfer-encoding") ?? "")) lines.push("transfer-encoding: chunked");
  else if (length) lines.push(`content-length: ${length}`);
  return `${lines.join("\r\n")}\r\n\r\n`;
}
