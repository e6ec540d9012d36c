// The options of `createDocsfra`.
import type { HeadersFor } from "./deliveries/request.js";
import type { ProcessDocument } from "./documents/process-document.js";
import type { FormatEvent } from "./events/body.js";
import type { Declarations } from "./events/declaration.js";
import type { ResultLinks } from "./jobs/result-links.js";
import type { OnAlert } from "./operations/alerts.js";
import type { MetricsRegistry } from "./operations/metrics.js";
import type { Logger } from "./telemetry/log.js";
import type { SettingOptions } from "./values/settings.js";

export type Options<Events extends Declarations = Declarations> = SettingOptions & {
  /** The types of event that you publish. */
  events?: Events;
  /** Replaces the body of a published event, for customers who know another. */
  formatEvent?: FormatEvent;
  /** Adds headers to every request, such as an earlier sender's signature. */
  headersFor?: HeadersFor;
  /** Replaces the built-in PDF reader for uploads. */
  processDocument?: ProcessDocument;
  /** Makes the two result links, for a host that keeps results in its own storage. */
  resultLinks?: ResultLinks;
  /** Gets each alert at least once. */
  onAlert?: OnAlert;
  /** A prom-client registry, which takes our metrics. */
  registry?: MetricsRegistry;
  /** Defaults to pino on standard output. */
  logger?: Logger;
};

/** Separates the options that are code from the settings, which can also come from the environment. */
export function splitOptions(options: Options) {
  const {
    events,
    formatEvent,
    headersFor,
    processDocument,
    resultLinks,
    onAlert,
    registry,
    logger,
    ...given
  } = options;
  return {
    hooks: { events, formatEvent, headersFor, processDocument, resultLinks, onAlert, registry, logger },
    given,
  };
}
