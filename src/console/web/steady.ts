// When the layout changes, a click may land on a button that the user did not aim at. So buttons marked `steady`
// ignore clicks for a moment after any such change. That also absorbs a double click.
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

/** An effect for a component that moves or replaces controls when it mounts or unmounts. */
export function unsettleOnMountAndUnmount() {
  unsettle();
  return unsettle;
}
