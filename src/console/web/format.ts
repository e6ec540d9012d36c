import { useEffect, useReducer } from "react";
import { language, t } from "./place.js";

/** The browser's regional variant of the language, which decides the order of a date and the separators in a number. */
const locale =
  navigator.languages.find((tag) => /^[a-z]+(-[A-Z]+)?$/.test(tag) && tag.startsWith(language)) ?? language;

const timeFormat = (options: Intl.DateTimeFormatOptions) => {
  const format = new Intl.DateTimeFormat(locale, { hourCycle: "h23", ...options });
  return (time: string | number) => format.format(new Date(time));
};
const CLOCK = { hour: "2-digit", minute: "2-digit" } as const;
const DAY = { month: "short", day: "numeric" } as const;

const ZONE = { timeZoneName: "short" } as const;

/** `clock`, `day` and `zone` are for the chart, which shows the time zone once. The other formats include the zone. */
export const clock = timeFormat(CLOCK);
export const day = timeFormat(DAY);
export const zone = () =>
  new Intl.DateTimeFormat(locale, ZONE).formatToParts().find(({ type }) => type === "timeZoneName")?.value;

export const dayAndClock = timeFormat({ ...DAY, ...CLOCK, ...ZONE });
const withSeconds = timeFormat({ ...DAY, ...CLOCK, ...ZONE, second: "2-digit" });
const withYear = timeFormat({ ...DAY, ...CLOCK, ...ZONE, year: "numeric" });
/** Past half a year, the year matters more than the second. */
export const moment = (time: string | number) =>
  (Date.now() - new Date(time).getTime() > 180 * 86_400_000 ? withYear : withSeconds)(time);
export const fullMoment = timeFormat({ dateStyle: "medium", timeStyle: "long" });

export const number = new Intl.NumberFormat(locale, { maximumFractionDigits: 1 }).format;
export const compact = new Intl.NumberFormat(locale, { notation: "compact" }).format;
/** Rounded down, so that one failure in a million is not shown as 100%. */
export const percent = (share: number) =>
  new Intl.NumberFormat(locale, { style: "percent", maximumFractionDigits: 1 }).format(
    Math.floor(share * 1000) / 1000,
  );

export function duration(seconds: number): string {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 60) return `${number(seconds < 10 ? seconds : Math.round(seconds))} ${t("s", "sn")}`;
  if (seconds < 3600) return `${Math.round(seconds / 60)} ${t("min", "dk")}`;
  if (seconds < 172_800)
    return `${number(seconds < 36_000 ? seconds / 3600 : Math.round(seconds / 3600))} ${t("h", "sa")}`;
  return `${Math.round(seconds / 86_400)} ${t("days", "gün")}`;
}

/** "5 min ago", or "in 5 min". */
export function relative(time: string): string {
  const seconds = Math.round((Date.parse(time) - Date.now()) / 1000);
  if (Math.abs(seconds) < 2) return t("now", "şimdi");
  const span = duration(Math.abs(seconds));
  return seconds < 0 ? t(`${span} ago`, `${span} önce`) : t(`in ${span}`, `${span} sonra`);
}

/** Re-renders the calling component every second, to keep a relative time current. */
export function useTicking(): void {
  const [, tick] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const timer = setInterval(tick, 1000);
    return () => clearInterval(timer);
  }, []);
}

/** Turkish keeps a noun singular after a number. */
export const counted = (count: number, one: string, many: string, turkish: string) =>
  `${number(count)} ${t(count === 1 ? one : many, turkish)}`;

/** The server counts a backlog only up to a limit. `more` says that the limit was reached, and adds a "+". */
export const webhooks = (count: number, more = false) =>
  `${number(count)}${more ? "+" : ""} ${t(count === 1 ? "webhook" : "webhooks", "webhook")}`;

/** Shortens a UUID to its two ends. Its start alone is a timestamp, which ids made at about the same time share. */
export const shortId = (id: string) => (/^[\da-f-]{36}$/.test(id) ? `${id.slice(0, 8)}…${id.slice(-6)}` : id);
