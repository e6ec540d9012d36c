import { Piscina } from "piscina";
import type { Settings } from "../settings.js";
import type { Document, Reading } from "./process-document.js";

/** Runs PDFium in threads, which can be ended when a document makes it hang. */
export function createPdfReader({ processorConcurrency, processorMemoryMb }: Settings) {
  const threads = new Piscina({
    // By way of the package's root, so that the sources find the built file too.
    filename: new URL("../../dist/processing/pdf-thread.js", import.meta.url).href,
    minThreads: 0,
    maxThreads: processorConcurrency,
    idleTimeout: 30_000,
    // A thread that waits on Atomics would never collect the last document's memory.
    atomics: "disabled",
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: processorMemoryMb },
  });
  return {
    read: ({ bytes, signal }: Document): Promise<Reading> =>
      threads.run({ bytes, memoryMb: processorMemoryMb }, { signal }),
    close: () => threads.destroy(),
  };
}
