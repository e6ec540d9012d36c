import type { Logger } from "./log.js";

/**
 * We log from timers and event handlers, where an exception would end the host's process. So if the host's logger
 * throws or rejects, the line is dropped: there is nowhere else to report the failure.
 */
export function guardLogger(logger: Logger): Logger {
  const guarded = (level: keyof Logger) => (fields: object, message: string) => {
    const write = async () => logger[level](fields, message);
    write().catch(() => {});
  };
  return { debug: guarded("debug"), info: guarded("info"), warn: guarded("warn"), error: guarded("error") };
}
