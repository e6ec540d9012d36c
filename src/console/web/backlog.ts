// The server's routes import this file too, so it must not use the DOM.
import type { MAX_COUNT } from "../../deliveries/lanes.js";

/** The page cannot import the library's code, so the type makes the compiler check this copy. */
const COUNTED_UP_TO: typeof MAX_COUNT = 10_000;

/** An endpoint's backlog. `more` says that the count stopped at its limit, so the real one may be higher. */
export const waitingAt = ({ backlog }: { backlog: number }) => ({
  total: backlog,
  more: backlog >= COUNTED_UP_TO,
});
