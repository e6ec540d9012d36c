import ipaddr from "ipaddr.js";
import { z } from "zod";
import { DocsfraError } from "./errors.js";
import { fromText } from "./text.js";

const DAY_S = 86_400;

const number = (schema: z.ZodNumber) =>
  fromText((text) => (/^\d+(\.\d+)?$/.test(text) ? Number(text) : text), schema);

const whole = (min: number, max: number) => {
  const error = `must be a whole number from ${min} to ${max}`;
  return number(z.number(error).int(error).min(min, error).max(max, error));
};

const list = <T extends z.ZodType>(item: T) =>
  fromText((text) => text.split(",").flatMap((part) => part.trim() || []), z.array(item));

const seconds = "must be numbers of seconds, each above 0 and at most 30 days, with commas between";
const delay = number(
  z
    .number(seconds)
    .positive(seconds)
    .max(30 * DAY_S, seconds),
);
const delays = list(delay).refine(({ length }) => length > 0, seconds);
const port = whole(0, 65_535);

const postgresUrl = z
  .string()
  .refine((url) => !/^prisma(\+postgres)?:/.test(url), {
    error:
      "is a URL that only Prisma's own client can use; give the database's direct connection string, which starts with postgres://",
    abort: true,
  })
  .regex(/^postgres(ql)?:\/\//, { error: "must start with postgresql://", abort: true })
  // A socket URL has no host, which pg allows and URL does not.
  .refine((url) => URL.canParse(url.replace("@/", "@socket/")) && !url.includes("#"), {
    error: "is not a valid URL; percent-encode characters such as # / ? in the password",
  });

const httpUrl = (example: string) =>
  z.string().refine((url) => /^https?:\/\/[^\s#]+$/i.test(url) && URL.canParse(url), {
    error: `must be an http or https URL such as ${example}; percent-encode any # / ? in a password`,
  });

const schema = z.object({
  databaseUrl: postgresUrl.optional(),
  databaseDirectUrl: postgresUrl.optional(),
  databasePoolSize: whole(1, 1000).default(10),
  databaseTimeoutMs: whole(100, 3_600_000).default(5000),
  secretKey: list(z.string().min(32, "each key must have at least 32 characters"))
    .pipe(z.tuple([z.string("must hold at least one key")], z.string()))
    .optional(),
  publicUrl: z
    .string()
    .refine((url) => /^https?:\/\/[^\s?#@]+$/i.test(url) && URL.canParse(url), {
      error: "must be an http or https URL with no query or password, such as https://api.example.com",
    })
    .transform((url) => new URL(url).href.replace(/\/+$/, ""))
    .optional(),
  environment: z
    .string()
    .regex(/^[^\p{C}"]{1,255}$/u, "must be a name of at most 255 characters, such as production")
    .optional(),
  host: z.string().default("127.0.0.1"),
  port: port.default(3000),
  metricsPort: port.optional(),
  logLevel: fromText(
    (text) => text.toLowerCase(),
    z.enum(["debug", "info", "warn", "error", "silent"], "must be debug, info, warn, error or silent"),
  ).default("info"),
  webhookTimeoutMs: whole(1, 300_000).default(10_000),
  webhookRetryDelaysS: delays.default([60, 300, 1800, 7200]),
  webhookAllowHttp: fromText(
    (text) => text.toLowerCase(),
    z.union([z.boolean(), z.stringbool(), z.literal("loopback")], "must be true, false or loopback"),
  ).default(false),
  webhookAllowNetworks: list(
    z
      .string()
      // ipaddr.js would read 010.0.0.0/8 as octal and 10/8 as 0.0.0.10.
      .refine((cidr) => ipaddr.IPv6.isValidCIDR(cidr) || z.cidrv4().safeParse(cidr).success, {
        error: "must be CIDRs with commas between, such as 10.0.0.0/8 or 127.0.0.1/32",
      }),
  ).default([]),
  webhookProxyUrl: httpUrl("http://proxy.internal:3128").optional(),
  webhookMaxPerOrigin: whole(1, 10_000).default(50),
  webhookMaxPerTenant: whole(1, 10_000).default(100),
  webhookMaxInFlight: whole(1, 100_000).default(2000),
  webhookRetentionDays: whole(1, 36_500).default(30),
  jobRetentionDays: whole(1, 36_500).optional(),
  alertUrl: httpUrl("https://chat.example.com/hooks/ops").optional(),
  alertSecret: z.string().optional(),
  resultLinkTtlS: whole(1, 365 * DAY_S).default(DAY_S),
  uploadIdleTimeoutMs: whole(100, 600_000).default(10_000),
  uploadMaxWaiting: whole(1, 10_000_000).default(100_000),
  uploadMaxWaitingMb: whole(1, 100_000_000).default(10_240),
  processorConcurrency: whole(1, 64).default(3),
  processorTimeoutMs: whole(1, 3_600_000).default(60_000),
  processorRetryDelaysS: delays.default([5, 30, 120, 300]),
  processorMemoryMb: whole(64, 2000).default(512),
});

export type Settings = z.output<typeof schema>;
type Name = keyof Settings;

/** Each setting, as its value or as the text that the environment would hold. */
export type SettingOptions = {
  [K in Name]?: Settings[K] | string | (K extends "secretKey" ? string[] : never);
};

const names = schema.keyof().options;

/** A host is likely to have a SECRET_KEY, an ENVIRONMENT, a LOG_LEVEL or an ALERT_URL of its own. */
const PREFIXED = ["secretKey", "environment", "logLevel", "alertUrl", "alertSecret"];

export const variableOf = (name: string) =>
  (PREFIXED.includes(name) ? "DOCSFRA_" : "") + name.replace(/[A-Z]/g, "_$&").toUpperCase();

export const variables = names.map(variableOf);

/** Options win over the environment. A blank value counts as not set. */
export function readSettings(options: SettingOptions = {}, env = process.env): Settings {
  const unknown = Object.keys(options).find((name) => !names.includes(name as Name));
  if (unknown) throw new DocsfraError("invalid_setting", `${unknown}: is not an option`);
  const given = (value: unknown) => (typeof value === "string" ? value.trim() || undefined : value);
  // The environment's DATABASE_DIRECT_URL belongs to its DATABASE_URL. If the options name another database, as a
  // test's do, keeping it would send the workers to the developer's database.
  const urls = [given(options.databaseUrl), given(env.DATABASE_URL)];
  const own = urls[0] && urls[1] && urls[0] !== urls[1] ? { ...env, DATABASE_DIRECT_URL: "" } : env;
  const parsed = schema.safeParse(
    Object.fromEntries(names.map((name) => [name, given(options[name] ?? own[variableOf(name)])])),
  );
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.map(({ path, message }) => `${variableOf(String(path[0]))}: ${message}`);
  throw new DocsfraError("invalid_setting", [...new Set(causes)].join("; "));
}

/** Turns parsed settings back into options. An unset one becomes "", so that its variable is not read again. */
export const asOptions = <Read extends SettingOptions>(read: Read): Read => ({
  ...read,
  ...Object.fromEntries(names.map((name) => [name, read[name] ?? ""])),
});

/** Returns an optional setting that the caller needs, or throws if it is not set. */
export function required<K extends Name>(settings: Settings, name: K): NonNullable<Settings[K]> {
  const value = settings[name];
  if (value === undefined) throw new DocsfraError("invalid_setting", `${variableOf(name)}: is required`);
  return value;
}

/**
 * Hides variables that a host may set for its own use. We read the first three only under `docsfra serve`, and check
 * PUBLIC_URL only when it is needed.
 */
const HOSTS_OWN = { PORT: "", HOST: "", METRICS_PORT: "", PUBLIC_URL: "" };

/** Every loopback address gives "localhost", so that switching between them does not rename the environment. */
function hostNameOf(url: string): string {
  const name = new URL(url).hostname.replace(/^\[|\]$|\.$/g, "");
  const isLoopback = ipaddr.isValid(name)
    ? ["loopback", "unspecified"].includes(ipaddr.process(name).range())
    : /(^|\.)localhost$/.test(name);
  return isLoopback ? "localhost" : name;
}

/** The settings of the library. A missing or wrong `PUBLIC_URL` is refused only when `publicUrl` is called. */
export function readLibrarySettings(options: SettingOptions, env = process.env) {
  const settings = readSettings({ ...options, publicUrl: undefined }, { ...env, ...HOSTS_OWN });
  const given = options.publicUrl ?? env.PUBLIC_URL;
  const url = schema.shape.publicUrl.safeParse(given?.trim()).data;
  return {
    settings,
    /** The name of this deployment. */
    environment: settings.environment ?? (url ? hostNameOf(url) : env.NODE_ENV?.trim() || "development"),
    hasPublicUrl: url !== undefined,
    publicUrl: () => url ?? required(readSettings({ publicUrl: given }, {}), "publicUrl"),
  };
}

export const isProduction = () => process.env.NODE_ENV?.trim().toLowerCase() === "production";
