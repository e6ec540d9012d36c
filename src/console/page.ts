import { Hono } from "hono";
import { compress } from "hono/compress";
import { html } from "hono/html";
import { basePathOf, type Env, noSuchRoute } from "./context.js";

/** The assets are half a megabyte, so they are loaded only when someone opens the console. */
const loadAssets = () => import("../generated/console-assets.js");

/** Serves the single-page application and its assets. They hold no data, so they need no sign-in. */
export const page = new Hono<Env>()
  .get("/assets/:version/:name", compress(), async (c) => {
    const { version, files } = await loadAssets();
    const file = files.find(({ name }) => name === c.req.param("name"));
    if (!file) return noSuchRoute();
    // During a deploy, a replica of another version may have served the page. Our files must not be cached under its
    // URL.
    const cache = c.req.param("version") === version ? "public, max-age=31536000, immutable" : "no-store";
    return c.body(file.text, 200, { "content-type": file.type, "cache-control": cache });
  })
  .get("*", async (c) => {
    const base = basePathOf(c);
    const assets = `${base}/assets/${(await loadAssets()).version}`;
    return c.html(html`<!doctype html>
<html lang="en" data-area="${c.var.area}" data-base="${base}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>DocsFra</title>
<link rel="icon" href="${assets}/icon.svg">
<link rel="license" href="${assets}/licenses.txt">
<link rel="stylesheet" href="${assets}/main.css">
<script defer src="${assets}/main.js"></script>
</head>
<body><div id="root"></div><noscript>This page needs JavaScript.</noscript></body>
</html>`);
  });
