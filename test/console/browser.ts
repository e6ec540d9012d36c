import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished, vi } from "vitest";
import { until } from "../support/app.js";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

let launched: ReturnType<typeof chromium.launch> | undefined;

/** Each file that uses the browser calls this, because a process loads this module once for all its files. */
export function useBrowser() {
  // A flow has dozens of steps, and each is slow on a loaded machine.
  vi.setConfig({ testTimeout: 240_000 });
  afterAll(async () => {
    const browser = await launched;
    launched = undefined;
    await browser?.close();
  });
}

export const PHONE = { viewport: { width: 360, height: 740 } };

/** A browser of its own. The test fails if a page throws, breaks the content security policy or calls elsewhere. */
export async function newBrowser(options = {}) {
  if (!executablePath) throw new Error("These tests need chromium or google-chrome on PATH.");
  launched ??= chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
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
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return context;
}

export async function openLink(context, { url }) {
  const page = await context.newPage();
  await page.goto(url);
  await press(page, /Continue|Devam et/);
  await page.getByRole("searchbox").waitFor();
  return page;
}

export const button = (within, name) => within.getByRole("button", { name, exact: true });

/** A button that acts takes no press for a moment after the page has changed. This moves the clock past that. */
export async function ready(locator) {
  const waits = async () => (await locator.getAttribute("aria-disabled")) !== null;
  await until("the button", async () => {
    if (await waits()) await locator.page().clock.fastForward(600);
    return !(await waits());
  });
  return locator;
}

export const press = async (within, name) => (await ready(button(within, name))).click();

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

/** Axe finds nothing serious, and nothing is wider than the window. */
export async function expectUsable(page) {
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ["violations"] })
    .setLegacyMode()
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}
