/**
 * Whether the browser's headers show that another origin made this request. False for clients that are not browsers.
 */
export function isFromOtherOrigin(request: Request, settings: { publicUrl: string }): boolean {
  // Browsers send Sec-Fetch-Site only over https and to loopback. Elsewhere, a POST still has Origin.
  const site = request.headers.get("sec-fetch-site");
  if (site) return site !== "same-origin";
  const origin = request.headers.get("origin");
  if (origin === null || origin === new URL(request.url).origin) return false;
  try {
    return origin !== new URL(settings.publicUrl).origin;
  } catch {
    // A host with its own `resultLinks` may have no PUBLIC_URL.
    return true;
  }
}
