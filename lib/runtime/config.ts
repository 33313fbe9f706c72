import { z } from "zod";
import { AppError } from "@/engine/errors";
import { readBillingConfig } from "@/lib/billing/config";
import { SHORTEST_INSTANCE_KEY } from "@/lib/secrets/key-length";
import { databaseAccess, isServerless, withHostDefaults } from "./host-defaults";

export type Environment = Readonly<Record<string, string | undefined>>;

const required = (hint: string) => z.string({ error: `is not set (${hint})` });

const wholeNumber = (least: number, most: number, fallback: number) =>
  z
    .string()
    .refine((text) => /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most, {
      error: `must be a whole number from ${least} to ${most}`,
    })
    .transform(Number)
    .default(fallback);
const webAddress = z.url({ protocol: /^https?$/, error: "must be an http or https address" });
const instanceKey = (text: z.ZodString) =>
  text.min(SHORTEST_INSTANCE_KEY, `must be at least ${SHORTEST_INSTANCE_KEY} characters`);

const schema = z.object({
  DATABASE_URL: required("`npm start` provides one"),
  A0P_DATA_DIR: required("`npm start` provides one"),
  A0P_SECRET: instanceKey(required("`npm start` makes one")),
  A0P_SECOND_SECRET: instanceKey(z.string()).optional(),
  A0P_DATABASE_POOL: wholeNumber(2, 500, 12),
  A0P_DATABASE_WS_PROXY: z.url({ protocol: /^wss?$/, error: "must be a ws or wss address" }).optional(),
  A0P_OWNER_TOKEN: z.string().optional(),
  A0P_ALLOW_HOSTS: z.string().default(""),
  A0P_RATE_LIMIT: z
    .string()
    .regex(/^\d+$/, "must be a whole number of requests a minute, or 0 for no limit")
    .default("1200"),
  A0P_SANDBOX: z.enum(["auto", "bubblewrap", "just-bash"]).default("auto"),
  A0P_MIGRATION_BACKUP: z.enum(["0", "1"], "must be 1 or 0").default("1"),
  A0P_DEMO: z.string().optional(),
  A0P_FUNCTION_SECONDS: wholeNumber(5, 86_400, 300),
  A0P_TICK_MINUTES: wholeNumber(1, 30, 1),
  A0P_DRAIN_SECONDS: wholeNumber(0, 3600, 20),
  A0P_DRAIN_DELAY_SECONDS: wholeNumber(0, 600, 0),
  A0P_LOG_FORMAT: z.enum(["text", "json"], "must be text or json").default("text"),
  A0P_METRICS_TOKEN: z.string().min(16, "must be at least 16 characters").optional(),
  OTEL_EXPORTER_OTLP_ENDPOINT: webAddress.optional(),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: webAddress.optional(),
  INNGEST_EVENT_KEY: z.string().optional(),
  INNGEST_SIGNING_KEY: z.string().optional(),
  INNGEST_BASE_URL: webAddress.optional(),
  // Inngest refuses to sync an app that asks for more than its plan allows, and the free plan allows 5.
  A0P_INNGEST_STEPS: wholeNumber(1, 9999, 5),
});

/** Half a configuration is refused, since jobs would otherwise run somewhere that the owner did not mean. */
function inngestOf(values: z.infer<typeof schema>) {
  const { INNGEST_EVENT_KEY: eventKey, INNGEST_SIGNING_KEY: signingKey, INNGEST_BASE_URL: baseUrl } = values;
  const stepsPerUser = values.A0P_INNGEST_STEPS;
  if (eventKey && signingKey) return { eventKey, signingKey, baseUrl, stepsPerUser };
  if (!eventKey && !signingKey && !baseUrl) return undefined;
  const missing = eventKey ? "INNGEST_SIGNING_KEY" : "INNGEST_EVENT_KEY";
  throw new AppError("invalid", `${missing}: is not set (Inngest needs both of its keys)`);
}

export type Config = ReturnType<typeof readConfig>;

export function readConfig(source: Environment) {
  // A `.env` copied from the example holds empty values, which mean "not set".
  const env = withHostDefaults(
    Object.fromEntries(Object.entries(source).filter(([, value]) => value?.trim())),
  );
  const parsed = schema.safeParse(env);
  if (!parsed.success) {
    const problems = parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`);
    throw new AppError("invalid", problems.join("\n"));
  }
  const values = parsed.data;
  return {
    databaseUrl: values.DATABASE_URL,
    databaseAccess: { ...databaseAccess(env, values.DATABASE_URL), poolSize: values.A0P_DATABASE_POOL },
    dataDir: values.A0P_DATA_DIR,
    secret: values.A0P_SECRET,
    /** Accepted and never used, while the instance key is being changed. */
    secondSecret: values.A0P_SECOND_SECRET,
    ownerToken: values.A0P_OWNER_TOKEN,
    allowHosts: values.A0P_ALLOW_HOSTS.split(/[\s,]+/).filter(Boolean),
    rateLimit: Number(values.A0P_RATE_LIMIT),
    sandbox: values.A0P_SANDBOX,
    migrationBackup: values.A0P_MIGRATION_BACKUP === "1",
    inngest: inngestOf(values),
    billing: readBillingConfig(env),
    /** The process runs only while it answers a request, and its disk is a cache. */
    serverless: isServerless(env),
    functionMs: values.A0P_FUNCTION_SECONDS * 1000,
    tickMinutes: values.A0P_TICK_MINUTES,
    drain: { leastMs: values.A0P_DRAIN_DELAY_SECONDS * 1000, mostMs: values.A0P_DRAIN_SECONDS * 1000 },
    logFormat: values.A0P_LOG_FORMAT,
    metricsToken: values.A0P_METRICS_TOKEN,
    traces: Boolean(values.OTEL_EXPORTER_OTLP_ENDPOINT ?? values.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT),
    /** The models and web are stand-ins, and pages say so. */
    demo: values.A0P_DEMO === "1",
    /** For features that read their own variables: providers, sign-in, search. */
    env,
  };
}
