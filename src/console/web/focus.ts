// When the focused element is removed, the browser moves focus to the body, and a keyboard or screen reader user must
// start again from the top. This moves focus to the nearest remaining part of the page instead.

const PARTS = "button, a, input, select, tr, .notice, .list, .section, main";

export function keepFocus(): void {
  let focused: Element | undefined;
  /** The element that last had focus outside any dialog, followed by its ancestors. */
  let trail: EventTarget[] = [];

  addEventListener("focusin", (event) => {
    focused = event.target as Element;
    if (!focused.closest("[role=dialog]")) trail = event.composedPath();
  });

  new MutationObserver(() => {
    if (focused?.isConnected !== false || document.activeElement !== document.body) return;
    const heir = [document.querySelector("[role=dialog]"), ...trail, document.querySelector("main")].find(
      (part): part is HTMLElement =>
        part instanceof HTMLElement && part.isConnected && part.matches(`[role=dialog], ${PARTS}`),
    );
    if (heir && heir.tabIndex < 0) heir.tabIndex = -1;
    heir?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
