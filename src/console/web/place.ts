// Where the application runs, as the server wrote it into the page, and in which language.
const { area, base = "" } = document.documentElement.dataset;

export const basePath = base;
export const inPortal = area === "portal";

const LANGUAGE_KEY = "docsfra.language";
const wanted = localStorage.getItem(LANGUAGE_KEY) ?? navigator.language;

/** The portal is in English and Turkish. The console is in English, like the CLI and the logs. */
export const language = inPortal && wanted.startsWith("tr") ? "tr" : "en";

/** Both wordings stand where they are used, so neither can be missing. */
export const t = (english: string, turkish: string) => (language === "tr" ? turkish : english);

export function switchLanguage(): void {
  localStorage.setItem(LANGUAGE_KEY, language === "tr" ? "en" : "tr");
  location.reload();
}
