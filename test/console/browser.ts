import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished, vi } from "vitest";
import { until } from "../support/app.js";

/** The headless shell is preferred, because it draws no browser UI and so uses far less CPU. */
const executablePath = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
  .find((path) => existsSync(path));

let launched: ReturnType<typeof chromium.launch> | undefined;
/** Opening a browser context costs more CPU than most tests do, so tests with the same options share one. */
const contexts = new Map();

/** Each file that uses the browser calls this, because a process loads this module once for all its files. */
export function useBrowser() {
  // A flow has dozens of steps, and each is slow on a loaded machine.
  vi.setConfig({ testTimeout: 240_000 });
  afterAll(async () => {
    const browser = await launched;
    launched = undefined;
    contexts.clear();
    await browser?.close();
  });
}

export const PHONE = { viewport: { width: 360, height: 740 } };

async function newContext(options) {
  if (!executablePath)
    throw new Error("These tests need chromium-headless-shell, chromium or google-chrome on PATH.");
  // A page lives too briefly to gain from optimized code.
  const args = ["--disable-gpu", "--disable-quic", "--js-flags=--no-opt --no-maglev"];
  launched ??= chromium.launch({ executablePath, args });
  const context = await (await launched).newContext({
    locale: "en-US",
    viewport: { width: 1360, height: 900 },
    ...options,
  });
  await context.clock.install();
  context.setDefaultTimeout(40_000);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on(
    "console",
    (message) => /Security Policy|Trusted/.test(message.text()) && faults.push(message.text()),
  );
  context.on(
    "request",
    (request) => new URL(request.url()).hostname !== "127.0.0.1" && faults.push(request.url()),
  );
  return { context, faults };
}

/** A browser with no cookie. The test fails if a page throws, breaks the content security policy or calls elsewhere. */
export async function newBrowser(options = {}) {
  const key = JSON.stringify(options);
  if (!contexts.has(key)) contexts.set(key, newContext(options));
  const { context, faults } = await contexts.get(key);
  await context.clock.setSystemTime(Date.now());
  onTestFinished(async () => {
    await Promise.all([context.clearCookies(), ...context.pages().map(leave)]);
    expect(faults.splice(0)).toEqual([]);
  });
  return context;
}

/** Frees a tab for the next `openLink`. */
export async function leave(page) {
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.goto("about:blank");
}

export async function openLink(context, { url }) {
  const page = context.pages().find((tab) => tab.url() === "about:blank") ?? (await context.newPage());
  await page.goto(url);
  await press(page, /Continue|Devam et/);
  await page.getByRole("searchbox").waitFor();
  return page;
}

export const button = (within, name) => within.getByRole("button", { name, exact: true });

/** Action buttons ignore clicks for a moment after the page has changed. This advances the clock past that moment. */
export async function ready(locator) {
  const waits = async () => (await locator.getAttribute("aria-disabled")) !== null;
  await until("the button", async () => {
    if (await waits()) await locator.page().clock.fastForward(600);
    return !(await waits());
  });
  return locator;
}

/** Clicks again if the page changed just as the click landed, because the button then ignores it. */
export async function clickUntilTaken(locator, click = () => locator.click()) {
  const page = locator.page();
  // Reading the flag fails if the click loaded another page, and then the click was taken.
  const wasIgnored = () => page.evaluate(() => window.wasIgnored).catch(() => false);
  do {
    await ready(locator);
    await page.evaluate(() => {
      const note = ({ target }) => Object.assign(window, { wasIgnored: !!target.closest("[aria-disabled]") });
      addEventListener("click", note, { capture: true, once: true });
    });
    await click();
  } while (await wasIgnored());
}

export const press = (within, name) => clickUntilTaken(button(within, name));

/** Moves the clock past a poll, again and again, until the page shows `text`. */
export const seeAfterPoll = (page, text) =>
  expect
    .poll(() =>
      page.clock
        .fastForward(5000)
        .then(() => page.getByText(text).first().waitFor({ timeout: 500 }))
        .then(() => true),
    )
    .toBe(true);

export async function search(page, text) {
  await page.locator("main").focus();
  await page.keyboard.press("/");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

export const follow = (page, name) => page.getByRole("link", { name, exact: true }).first().click();
export const see = (page, text) => page.getByText(text).first().waitFor();

/** AxeBuilder defaults to the unminified source, which each check would send to the page and compile there. */
const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

export const expectNoOverflow = async (page) =>
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);

/** Axe finds nothing serious, and nothing is wider than the window. */
export async function expectUsable(page) {
  const { isLoaded, isRepeat } = await page.evaluate(() => ({
    isLoaded: "axe" in window,
    isRepeat: document.documentElement.lang === "tr" && matchMedia("(prefers-color-scheme: light)").matches,
  }));
  // The contrast rule is the slowest, so it is skipped for a Turkish page whose colours were checked in English.
  const rules = { "color-contrast": { enabled: !isRepeat } };
  const { violations } = await new AxeBuilder({ page, axeSource: isLoaded ? ";" : axeSource })
    .options({ resultTypes: ["violations"], rules })
    .setLegacyMode()
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`)).toEqual([]);
  await expectNoOverflow(page);
}

export const onPhone = (locale) => newBrowser({ ...PHONE, locale, timezoneId: "Europe/Istanbul" });

export const openConsole = async (app) =>
  openLink(await onPhone("en-US"), await app.docsfra.createConsoleLink({ name: "on-call" }));

/** Runs `visit` once in each language, each time in the portal of a new tenant. `t` picks the wording. */
export const inBothLanguages = (app, visit) =>
  Promise.all(
    ["en-US", "tr-TR"].map(async (locale) => {
      const { id } = await app.docsfra.createTenant({ name: `Tenant ${locale}` });
      const page = await openLink(await onPhone(locale), await app.docsfra.createPortalLink(id));
      const t = (english, turkish) => (locale === "tr-TR" ? turkish : english);
      const update = (changes) => app.docsfra.updateTenant(id, changes);
      const section = (english, turkish) =>
        page.getByRole("region", { name: t(english, turkish), exact: true });
      await visit({
        page,
        t,
        id,
        update,
        section,
        openSettings: () => follow(page, t("Settings", "Ayarlar")),
      });
      await leave(page);
    }),
  );
