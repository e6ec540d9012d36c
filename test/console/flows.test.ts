import { expect, test } from "vitest";
import { startReceiver } from "../support/receiver.js";
import {
  expectUsable,
  follow,
  newBrowser,
  openLink,
  PHONE,
  press,
  search,
  see,
  useBrowser,
} from "./browser.js";
import { startConsole, tokenOf } from "./support.js";

useBrowser();

const MARKUP = '<img src=x onerror="alert(1)">';

test("an operator sets a tenant up in an empty console, hands out its portal, and erases it", async () => {
  const app = await startConsole();
  const receiver = await startReceiver();
  const browser = await newBrowser({ permissions: ["clipboard-read", "clipboard-write"] });
  const link = await app.docsfra.createConsoleLink({ name: "on-call" });
  const page = await openLink(browser, link);
  await see(page, `curl -sS ${app.base}/v1/documents`);
  await expectUsable(page);
  expect(page.url() + JSON.stringify(app.requests)).not.toContain(tokenOf(link));

  await follow(page, "Create or choose a tenant");
  await press(page, "New tenant");
  await page.keyboard.type(MARKUP);
  await page.keyboard.press("Tab");
  await page.keyboard.type("shop:eu.1");
  await page.keyboard.press("Enter");
  await press(page, "Copy: API key");
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(async () => app.docsfra.authenticate(await copied())).toBe("shop:eu.1");
  await press(page, "Open its settings");
  await page.getByRole("heading", { name: MARKUP }).waitFor();

  const url = page.getByRole("textbox", { name: "URL" });
  await url.fill("example.com/hook");
  await url.press("Enter");
  await see(page, "URL: Start it with https://");
  await url.fill(receiver.url);
  await press(page, "Send a test");
  await see(page, "The test arrived: HTTP 200");
  await url.press("Enter");
  await see(page, "Saved");
  const rate = page.getByLabel("Webhooks a second, at most");
  const typeRate = (text) => rate.clear().then(() => rate.pressSequentially(`${text}\n`));
  await typeRate("1.000");
  expect(await rate.evaluate((input) => input.validity.valid)).toBe(false);
  await typeRate(" 0,5");
  await expect.poll(async () => (await app.docsfra.getTenant("shop:eu.1")).maxPerSecond).toBe(0.5);
  await press(page, "Reveal");
  await see(page, await app.docsfra.getWebhookSecret("shop:eu.1"));
  await press(page, "Pause");
  await see(page, "Paused by an operator");
  await expectUsable(page);
  expect(await app.docsfra.getTenant("shop:eu.1")).toMatchObject({
    defaultCallbackUrl: receiver.url,
    paused: true,
  });

  await press(page, "Make a link…");
  await press(page, "Make the link");
  const portal = await openLink(browser, { url: await page.getByText("#link=").textContent() });
  await see(portal, "The operations team has paused your webhooks");
  expect(await portal.getByRole("button", { name: "Resume…" }).count()).toBe(0);

  await page.keyboard.press("Escape");
  await follow(page, "Sign-ins");
  await press(page, "Revoke… portal user");
  await press(page, "Revoke");
  await see(page, "Ended");
  await portal.reload();
  await see(portal, "You are not signed in");
  await follow(page, "Audit log");
  await see(page, "Revealed the secret");

  await page.goto(`${app.base}/console/tenants/shop:eu.1`);
  await press(page, "Erase…");
  await see(page, "Its 0 jobs");
  expect(await page.getByRole("button", { name: "Erase for good" }).isDisabled()).toBe(true);
  await page.keyboard.type("shop:eu.1");
  await press(page, "Erase for good");
  await app.docsfra.startWorker();
  await see(page, "The tenant is erased");
  expect(await app.docsfra.getTenant("shop:eu.1")).toBeNull();

  await press(page, "Sign out");
  await see(page, "You are not signed in");
  await page.goto(link.url);
  await press(page, "Continue");
  await see(page, "This link has been used or has expired.");
  await expectUsable(page);
});

test("under a base path in Express, staff find a failed webhook, and replay it and the rest", async () => {
  const app = await startConsole({
    mount: "/internal/docs",
    authorizeOperator: () => ({ name: "staff" }),
    webhookRetryDelaysS: [3600],
  });
  const receiver = await startReceiver((_, response) => void response.writeHead(500).end(MARKUP));
  await app.docsfra.startWorker({ roles: ["webhooks"] });
  const ref = `${MARKUP} 100%25 & more`;
  const job = await app.complete(receiver.url, { externalItemRef: ref });
  await app.attempted(job);
  const page = await (await newBrowser()).newPage();
  await page.goto(`${app.base}/console`);
  await see(page, "DocsFra is healthy");
  await page.getByRole("img", { name: "Failed attempts: 1" }).waitFor();
  await expectUsable(page);

  await search(page, ref);
  await see(page, "The webhook will be tried again in");
  expect(await page.locator(".excerpt").textContent()).toBe(MARKUP);
  expect(await page.locator("h1").textContent()).toBe(ref);
  await expectUsable(page);
  await press(page, "Send now");
  await see(page, "The webhook never arrived");
  receiver.answer = () => 200;
  await press(page, "Replay");
  await see(page, "The webhook was delivered");
  expect(await page.content()).not.toContain("signature=");
  await press(page, "Reveal result links");
  await see(page, "signature=");

  receiver.answer = () => 500;
  const others = await app.completeMany(3, { callbackUrl: receiver.url });
  for (const id of others) await app.docsfra.sendNow((await app.attempted(id)).id);
  await app.drained();
  await follow(page, "Endpoints");
  await see(page, "HTTP 500");
  await expectUsable(page);
  await follow(page, new URL(receiver.url).origin);
  await press(page, "Exhausted");
  await page.reload();
  await see(page, "Delivered later");
  expect(await page.locator("tbody tr").count()).toBe(4);
  await expectUsable(page);

  receiver.answer = () => 200;
  await press(page, "Replay all…");
  await see(page, "3 webhooks will be sent again");
  expect((await app.docsfra.listDeliveries({ state: "delivered" })).items).toHaveLength(1);
  await press(page, "Replay 3 webhooks");
  await see(page, "3 webhooks queued");
  await app.drained();
  expect((await app.docsfra.listDeliveries({ state: "delivered" })).items).toHaveLength(4);
});

test("a tenant manages its webhooks in Turkish, on a phone in the dark", async () => {
  const app = await startConsole();
  const receiver = await startReceiver(() => 401);
  const defaultCallbackUrl = receiver.url.replace("//", "//hooks:hunter2@");
  await app.docsfra.updateTenant(app.tenant.id, { defaultCallbackUrl, headers: { "X-Kept": "kept" } });
  const job = await app.complete(undefined, { externalItemRef: "fatura-İ".repeat(20) });
  const returnUrl = "https://app.example/settings";
  const browser = await newBrowser({ ...PHONE, colorScheme: "dark", locale: "tr-TR" });
  const page = await openLink(browser, await app.docsfra.createPortalLink(app.tenant.id, { returnUrl }));
  await see(page, "Hata veren uç noktanız yok");
  expect(await page.getByRole("link", { name: "Uygulamaya dön" }).getAttribute("href")).toBe(returnUrl);
  await expectUsable(page);

  await follow(page, "Gönderimler");
  await see(page, "fatura-İ");
  await expectUsable(page);
  await search(page, job);
  await see(page, "Webhook sırasını bekliyor");
  await press(page, "Gönderimi iptal et…");
  await press(page, "Gönderimi iptal et");
  await see(page, "Webhook iptal edildi");

  await follow(page, "Ayarlar");
  await press(page, "Başlık ekle");
  await page.keyboard.type("X-Added");
  await page.keyboard.press("Tab");
  await page.keyboard.type("added");
  await page.keyboard.press("Enter");
  await see(page, "Kaydedildi");
  await press(page, "Test gönder");
  await see(page, "Test başarısız oldu: HTTP 401");
  expect(receiver.requests[0].headers).toMatchObject({
    authorization: `Basic ${btoa("hooks:hunter2")}`,
    "x-kept": "kept",
    "x-added": "added",
  });
  await press(page, "Yenile…");
  await press(page, "Yenile");
  await see(page, "Yeni anahtar 24 sa sonra devreye girecek");
  await see(page, (await app.docsfra.getWebhookSecrets(app.tenant.id)).announced);
  await press(page, "Tamam");
  await press(page, "Duraklat");
  await see(page, "Webhook'larınız duraklatıldı");
  await expectUsable(page);

  await press(page, "English");
  await press(page.getByRole("region", { name: "Pause" }), "Resume…");
  await press(page, "Resume");
  await expect.poll(() => app.docsfra.getTenant(app.tenant.id)).toMatchObject({ paused: false });
});
