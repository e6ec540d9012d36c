/** The seconds that an answer's Retry-After asks for, or null if it has none. One that cannot be read asks for 0. */
export function retryAfterOf(headers: { "retry-after"?: string; date?: string }): number | null {
  const value = headers["retry-after"]?.trim();
  if (value === undefined) return null;
  if (/^-?(\d*\.)?\d+$/.test(value)) return Math.min(Math.max(0, Number(value)), Number.MAX_VALUE);
  const until = timeOf(value);
  if (until === undefined) return 0;
  // The wait is measured from the answer's Date header if it has one, since the receiver's clock may differ from ours.
  return Math.max(0, until - (timeOf(headers.date ?? "") ?? Date.now())) / 1000;
}

function timeOf(date: string): number | undefined {
  // Date.parse alone finds a date in nearly any text that has a number.
  if (!/\d\d:\d\d:\d\d/.test(date)) return undefined;
  // HTTP's oldest form, "Sun Nov  6 08:49:37 1994", names no zone and means GMT.
  const time = Date.parse(/:\d\d \d{4}$/.test(date) ? `${date} GMT` : date);
  return Number.isNaN(time) ? undefined : time;
}
