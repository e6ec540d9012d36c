import type { Logger } from "../telemetry/log.js";
import { DocsfraError } from "../values/errors.js";
import { inInstalledPackage } from "../values/installed.js";
import type { Settings } from "../values/settings.js";
import type { Document, Reading } from "./process-document.js";

function installedFiles() {
  const files = inInstalledPackage((inPackage) => ({
    filename: inPackage.resolve("./dist/documents/pdf-thread.js"),
    Piscina: (inPackage("piscina") as typeof import("piscina")).Piscina,
  }));
  if (files) return files;
  throw new DocsfraError(
    "invalid_setting",
    "the built-in PDF reader cannot run from a bundle alone: install docsfra in the working directory, " +
      "give the option processDocument, or leave the role to `docsfra serve --roles processor`",
  );
}

/** Runs PDFium in threads, which can be ended when a document makes it hang. */
export function createPdfReader({ processorConcurrency, processorMemoryMb }: Settings, log: Logger) {
  const { Piscina, filename } = installedFiles();
  const threads = new Piscina({
    filename,
    minThreads: 0,
    maxThreads: processorConcurrency,
    idleTimeout: 30_000,
    // A thread that waits on Atomics would never collect the last document's memory.
    atomics: "disabled",
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: processorMemoryMb },
  });
  // Piscina emits this for a thread that fails or answers while it has no document. With no listener, that would
  // end the process. Only the code is logged, because the message can quote a document's text.
  threads.on("error", ({ code, name }: NodeJS.ErrnoException) =>
    log.error({ cause: code ?? name }, "a thread of the PDF reader failed"),
  );
  return {
    read: ({ bytes, signal }: Document): Promise<Reading> =>
      threads.run({ bytes, memoryMb: processorMemoryMb }, { signal }),
    close: () => threads.destroy(),
  };
}
