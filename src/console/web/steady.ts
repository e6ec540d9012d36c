// A press must mean what the person saw when they decided on it. So for a moment after anything that can put
// another control under the pointer, the buttons that act take no press. That also absorbs a double click.
import { createStore } from "./store.js";

/** Longer than the gap in a slow double click. */
const SETTLE_MS = 600;

export const settling = createStore(false);
let timer: ReturnType<typeof setTimeout> | undefined;

export function unsettle(): void {
  settling.set(true);
  clearTimeout(timer);
  timer = setTimeout(settling.set, SETTLE_MS, false);
}

/** An effect for a component whose coming and going moves or replaces controls. */
export function unsettleOnMountAndUnmount() {
  unsettle();
  return unsettle;
}
