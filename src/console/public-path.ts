import type { Docsfra } from "../docsfra.js";

/** The path of PUBLIC_URL with no slash at its end: `/docs`, or blank. */
export const publicPath = ({ settings }: Docsfra) => new URL(settings.publicUrl).pathname.replace(/\/$/, "");
