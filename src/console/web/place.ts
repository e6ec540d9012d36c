// The area (console or portal) and the base path, which the server writes into the page, and the language.
const { area, base = "" } = document.documentElement.dataset;

export const basePath = base;
export const inPortal = area === "portal";

const LANGUAGE_KEY = "docsfra.language";
const wanted = localStorage.getItem(LANGUAGE_KEY) ?? navigator.language;

/** The portal is in English and Turkish. The console is in English, like the CLI and the logs. */
export const language = inPortal && wanted.startsWith("tr") ? "tr" : "en";

/** Picks the current language's text. Both translations are written at the call site, so neither can be missing. */
export const t = (english: string, turkish: string) => (language === "tr" ? turkish : english);

export function switchLanguage(): void {
  localStorage.setItem(LANGUAGE_KEY, language === "tr" ? "en" : "tr");
  location.reload();
}
