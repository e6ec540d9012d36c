// The pages as they are deployed: behind a proxy that ends TLS, under a path, and on two replicas.
import { createServer, request } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { expect, test } from "vitest";
import { createHandler } from "../../src/http/handler.js";
import { startApp } from "../support/app.js";
import { listen, startReceiver } from "../support/receiver.js";
import { trustedCertificate } from "../transport/peers.js";
import { follow, newBrowser, openLink, press, search, see, useBrowser } from "./browser.js";

useBrowser();

const PATH = "/internal/webhooks";

/** The proxy cuts the path off, and sends each request to the other replica than the last. */
async function deploy(authorizeOperator) {
  const replicas = [];
  let turn = 0;
  const proxy = await listen(
    createTlsServer(trustedCertificate("127.0.0.1"), (incoming, response) => {
      if (!incoming.url.startsWith(`${PATH}/`)) return response.writeHead(404).end();
      const replica = replicas[turn++ % replicas.length];
      const { method, url, headers } = incoming;
      replica.methods.add(method);
      const target = { host: "127.0.0.1", port: replica.port, method, path: url.slice(PATH.length) };
      const forwarded = request(
        { ...target, headers: { ...headers, host: `127.0.0.1:${replica.port}` } },
        (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      );
      incoming.pipe(forwarded.on("error", () => response.destroy()));
    }),
  );
  const publicUrl = `https://127.0.0.1:${proxy.port}${PATH}`;
  const app = await startApp({ publicUrl });
  for (const docsfra of [app.docsfra, await app.instance()]) {
    const { port } = await listen(createServer(createHandler(docsfra, { authorizeOperator }).node));
    replicas.push({ port, docsfra, methods: new Set() });
  }
  return { ...app, publicUrl, replicas };
}

test("over https, under a proxy's path and on two replicas, a link and the host's own login both work", async () => {
  const staff = { "login=ada": { name: "staff" }, "login=viewer": { name: "support", readOnly: true } };
  const app = await deploy((incoming) => staff[/login=\w+/.exec(incoming.headers.get("cookie"))?.[0]]);
  const receiver = await startReceiver();
  const job = await app.complete();
  const browser = await newBrowser({ ignoreHTTPSErrors: true });

  const portal = await openLink(
    browser,
    await app.docsfra.createPortalLink(app.tenant.id, { name: "engineer" }),
  );
  expect(await browser.cookies()).toMatchObject([
    {
      name: "__Secure-docsfra_portal",
      path: `${PATH}/portal`,
      secure: true,
      httpOnly: true,
      sameSite: "Strict",
    },
  ]);
  await follow(portal, "Settings");
  await portal.reload();
  await portal.getByRole("textbox", { name: "URL" }).fill(receiver.url);
  await portal.keyboard.press("Enter");
  await see(portal, "Saved");

  const page = await browser.newPage();
  const logIn = async (value) => {
    await browser.addCookies([{ name: "login", value, domain: "127.0.0.1", path: "/", secure: true }]);
    await page.goto(`${app.publicUrl}/console/deliveries?state=skipped`);
  };
  await logIn("visitor");
  await see(page, "You are not signed in");
  await logIn("viewer");
  await see(page, "Read-only");
  expect(await page.getByRole("button", { name: /Replay|Sign out/ }).count()).toBe(0);
  await logIn("ada");
  await app.replicas[1].docsfra.startWorker();
  await press(page, "Replay all…");
  await press(page, "Replay 1 webhook");
  await press(page, "Done");
  await search(page, job);
  await see(page, "The webhook was delivered");
  expect((await receiver.request()).payload.result.markdown_url).toContain(`${app.publicUrl}/`);

  await press(portal, "Sign out");
  await see(portal, "You are not signed in");
  expect((await browser.cookies()).map(({ name }) => name)).toEqual(["login"]);
  expect((await app.docsfra.listAuditEntries()).items).toMatchObject([
    { action: "deliveries.replay", actor: "staff", byOperator: true },
    { action: "tenant.update", actor: "engineer", byOperator: false },
  ]);
  expect(app.replicas.map(({ methods }) => methods.has("GET"))).toEqual([true, true]);
});
