import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** Runs `prisma migrate deploy` on our migrations, and returns what it printed. */
export async function migrate(databaseUrl: string): Promise<string> {
  const cli = createRequire(import.meta.url).resolve("prisma/build/index.js");
  try {
    const { stdout } = await promisify(execFile)(process.execPath, [cli, "migrate", "deploy"], {
      cwd: fileURLToPath(new URL("../..", import.meta.url)),
      env: { ...process.env, DATABASE_DIRECT_URL: databaseUrl, NO_COLOR: "1" },
    });
    return stdout.trim();
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    const cause = (stderr || message).replace(/^[\s\S]*?Error: /, "").replace(/\s+/g, " ");
    throw new Error(`the migration failed: ${cause.trim()}`);
  }
}
