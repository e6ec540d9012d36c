import { DocsfraError } from "../index.js";

/** A `catch` handler that adds a next step for the CLI's user to one of the library's refusals. */
export const advising =
  (code: DocsfraError["code"], advice: string) =>
  (error: DocsfraError): never => {
    throw error.code === code ? new DocsfraError(code, `${error.message}; ${advice}`) : error;
  };
