import { z } from "zod";
import { AppError } from "@/engine/errors";
import { readBillingConfig } from "@/lib/billing/config";

export type Environment = Readonly<Record<string, string | undefined>>;

const required = (hint: string) => z.string({ error: `is not set (${hint})` });

const schema = z.object({
  DATABASE_URL: required("`npm start` provides one"),
  A0P_DATA_DIR: required("`npm start` provides one"),
  A0P_SECRET: required("`npm start` makes one").min(16, "must be at least 16 characters"),
  A0P_OWNER_TOKEN: z.string().optional(),
  A0P_ALLOW_HOSTS: z.string().default(""),
  A0P_RATE_LIMIT: z
    .string()
    .regex(/^\d+$/, "must be a whole number of requests a minute, or 0 for no limit")
    .default("1200"),
  A0P_SANDBOX: z.enum(["auto", "bubblewrap", "just-bash"]).default("auto"),
  A0P_DEMO: z.string().optional(),
  A0P_SERVERLESS: z.string().optional(),
  VERCEL: z.string().optional(),
  INNGEST_EVENT_KEY: z.string().optional(),
  INNGEST_SIGNING_KEY: z.string().optional(),
  INNGEST_BASE_URL: z.url({ protocol: /^https?$/, error: "must be an http or https address" }).optional(),
  // Inngest refuses to sync an app that asks for more than its plan allows, and the free plan allows 5.
  A0P_INNGEST_STEPS: z
    .string()
    .regex(/^[1-9]\d{0,3}$/, "must be a whole number from 1 to 9999")
    .default("5"),
});

/** Half a configuration is refused, since jobs would otherwise run somewhere that the owner did not mean. */
function inngestOf(values: z.infer<typeof schema>) {
  const { INNGEST_EVENT_KEY: eventKey, INNGEST_SIGNING_KEY: signingKey, INNGEST_BASE_URL: baseUrl } = values;
  const stepsPerUser = Number(values.A0P_INNGEST_STEPS);
  if (eventKey && signingKey) return { eventKey, signingKey, baseUrl, stepsPerUser };
  if (!eventKey && !signingKey && !baseUrl) return undefined;
  const missing = eventKey ? "INNGEST_SIGNING_KEY" : "INNGEST_EVENT_KEY";
  throw new AppError("invalid", `${missing}: is not set (Inngest needs both of its keys)`);
}

export type Config = ReturnType<typeof readConfig>;

export function readConfig(source: Environment) {
  // A `.env` copied from the example holds empty values, which mean "not set".
  const env: Environment = Object.fromEntries(Object.entries(source).filter(([, value]) => value?.trim()));
  const parsed = schema.safeParse(env);
  if (!parsed.success) {
    const problems = parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`);
    throw new AppError("invalid", problems.join("\n"));
  }
  const values = parsed.data;
  return {
    databaseUrl: values.DATABASE_URL,
    dataDir: values.A0P_DATA_DIR,
    secret: values.A0P_SECRET,
    ownerToken: values.A0P_OWNER_TOKEN,
    allowHosts: values.A0P_ALLOW_HOSTS.split(/[\s,]+/).filter(Boolean),
    rateLimit: Number(values.A0P_RATE_LIMIT),
    sandbox: values.A0P_SANDBOX,
    inngest: inngestOf(values),
    billing: readBillingConfig(env),
    /** The process runs only while it answers a request, and its disk is a cache. */
    serverless: (values.A0P_SERVERLESS ?? values.VERCEL) === "1",
    /** The models and web are stand-ins, and pages say so. */
    demo: values.A0P_DEMO === "1",
    /** For features that read their own variables: providers, sign-in, search. */
    env,
  };
}
