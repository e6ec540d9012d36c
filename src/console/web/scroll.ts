// The browser restores a scroll position at once, when the page is still loading and too short for it. This
// restores it when the page has grown.

export function keepScroll(): void {
  const positions = new Map<string, number>();
  let wanted: number | undefined;

  function restore(): void {
    if (wanted !== undefined) scrollTo(0, wanted);
  }

  history.scrollRestoration = "manual";
  addEventListener("scroll", () => wanted === undefined && positions.set(location.href, scrollY));
  addEventListener("popstate", () => {
    wanted = positions.get(location.href) ?? 0;
    requestAnimationFrame(restore);
  });
  new ResizeObserver(restore).observe(document.body);
  // Stop restoring once the user scrolls, clicks, types or navigates. The router dispatches `pushState`.
  for (const move of ["wheel", "pointerdown", "keydown", "pushState"]) {
    addEventListener(move, () => {
      wanted = undefined;
    });
  }
}
