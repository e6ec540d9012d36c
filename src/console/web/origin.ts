// The server's routes import this file too, so it must not use the DOM.

/** The origin of a URL that a user typed. Null if the URL is blank or invalid. */
export const originOf = (url: string | null | undefined) =>
  url && URL.canParse(url) ? new URL(url).origin : null;
