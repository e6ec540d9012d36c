// instrumentation.js
export async function register() {
  if (process.env.NEXT_RUNTIME === "nodejs") {
    const { getDocsfra } = await import("./lib/docsfra.js");
    await (await getDocsfra()).startWorker({ roles: ["webhooks", "processor"] });
  }
}
