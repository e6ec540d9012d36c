import { errorFields, type Logger } from "../telemetry/log.js";
import { untraced } from "../telemetry/tracing.js";

type Service = { stop(): Promise<unknown>; isUp?(): boolean };

/** The long-lived parts of one instance. Each is started when it is first asked for, and only once. */
export function createServices(log: Logger) {
  const starting = new Map<string, Promise<Service>>();
  const started = new Map<string, Service>();
  let closed = false;

  return {
    once<S extends Service>(name: string, start: () => Promise<S>): Promise<S> {
      if (closed) return Promise.reject(new Error("this instance is closed"));
      if (!starting.has(name)) {
        const service = untraced(start);
        starting.set(name, service);
        // A failed start is forgotten, so that the caller may try again.
        service.then(
          (up) => started.set(name, up),
          () => starting.delete(name),
        );
      }
      return starting.get(name) as Promise<S>;
    },

    /** The names of the services that were started but cannot work now. */
    down: (): string[] => [...started].flatMap(([name, service]) => (service.isUp?.() === false ? name : [])),

    async stopAll(): Promise<void> {
      closed = true;
      await Promise.allSettled(starting.values());
      const stop = async ([name, service]: [string, Service]) =>
        service.stop().catch((error) => log.error(errorFields(error), `stopping ${name} failed`));
      await Promise.all([...started].map(stop));
    },
  };
}
