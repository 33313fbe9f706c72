import { createHash } from "node:crypto";
import type { BotRow } from "@/db/stores/surface-bots";
import { ITEMS } from "@/engine/billing/catalogue";
import { isSurfaceFault } from "@/engine/surfaces/fault";
import { SURFACE_NAMES, type Surface } from "@/engine/surfaces/surface";
import { counted } from "@/engine/text/counted";
import { readStripeAccess } from "@/lib/billing/config";
import { findPrices } from "@/lib/billing/prices";
import { isStripeError, openStripe } from "@/lib/billing/stripe";
import type { Runtime } from "@/lib/runtime/runtime";
import { CHAT_APPS } from "@/lib/surfaces/apps";
import { statusOf } from "@/lib/surfaces/bots/describe-bots";
import { setupOf } from "@/lib/surfaces/bots/setup";
import { about, CHECK_NETWORK, type Finding, reasonOf } from "./finding";

// What the owner has set up for the whole server. Each check gives nothing for a service that is off.

export async function checkBot(
  runtime: Runtime,
  surface: Surface,
  row: BotRow | undefined,
): Promise<Finding[]> {
  const bot = about(SURFACE_NAMES[surface]);
  const setup = setupOf(runtime, surface, row);
  if (!setup) return [];
  const mend = `Mend its set-up ${setup.source === "saved" ? "under Account → Chat apps" : "in the environment or the settings file"}.`;
  try {
    await (await CHAT_APPS[surface].open(setup)).identify();
  } catch (error) {
    if (!isSurfaceFault(error)) throw error;
    return [bot.fail(error.message, ["passing", "wait"].includes(error.kind) ? CHECK_NETWORK : mend)];
  }
  const { state, problem } = statusOf(setup, row);
  return [
    state === "failed"
      ? bot.fail(problem ?? "The bot has failed.", mend)
      : bot.ok("It accepts the bot's token."),
  ];
}

export async function checkStripe({ config }: Runtime): Promise<Finding[]> {
  const stripe = about("Stripe");
  const access = readStripeAccess(config.env);
  if (!access) return [];
  const setUp = "Run `a0p billing setup`.";
  try {
    const lacking = ITEMS.length - (await findPrices(await openStripe(access))).size;
    if (!config.billing)
      return [stripe.warn("Billing is off, since STRIPE_WEBHOOK_SECRET is not set.", setUp)];
    if (lacking > 0) return [stripe.fail(`It lacks ${counted(lacking, "price")}.`, setUp)];
    return [stripe.ok("It accepts the key, and has every price.")];
  } catch (error) {
    if (!isStripeError(error)) throw error;
    // Its message quotes a part of the key.
    if (error.statusCode === 401 || error.statusCode === 403)
      return [
        stripe.fail(
          "It refuses the key.",
          "Copy STRIPE_SECRET_KEY again from API keys in Stripe's dashboard.",
        ),
      ];
    return [stripe.fail(error.message, CHECK_NETWORK)];
  }
}

/** Only the signing key: to try the event key would send an event. */
export async function checkInngest({ config }: Runtime): Promise<Finding[]> {
  const inngest = about("Inngest");
  if (!config.inngest) return [];
  const { signingKey, baseUrl = "https://api.inngest.com" } = config.inngest;
  const [prefix = ""] = /^signkey-\w+-/.exec(signingKey) ?? [];
  const hashed = createHash("sha256").update(signingKey.slice(prefix.length), "hex").digest("hex");
  try {
    const { status } = await fetch(new URL("/v1/events?limit=1", baseUrl), {
      headers: { authorization: `Bearer ${prefix}${hashed}` },
      redirect: "error",
    });
    if (status === 401 || status === 403)
      return [inngest.fail("It refuses the signing key.", "Copy INNGEST_SIGNING_KEY again from Inngest.")];
    if (status >= 500) throw new Error(`HTTP ${status}`);
    return [inngest.ok("It answers, and does not refuse the signing key.")];
  } catch (error) {
    return [inngest.fail(`It does not answer: ${reasonOf(error)}`, CHECK_NETWORK)];
  }
}

export async function checkBlob({ storage }: Runtime): Promise<Finding[]> {
  const blob = about("Blob");
  if (!storage.blobs) return [];
  return storage.blobs.open("no-such-blob").then(
    () => [blob.ok("It accepts the token.")],
    (error) => [blob.fail(reasonOf(error), "Copy BLOB_READ_WRITE_TOKEN again from the store's page.")],
  );
}
