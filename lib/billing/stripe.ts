import type Stripe from "stripe";
import { AppError } from "@/engine/errors";
import type { Runtime } from "@/lib/runtime/runtime";
import type { BillingConfig, StripeAccess } from "./config";

const TIMEOUT_MS = 10_000;

export function requireBilling({ config }: Runtime): BillingConfig {
  if (!config.billing)
    throw new AppError("not_configured", "Billing is off on this server, so there is nothing to pay for.");
  return config.billing;
}

export const notSetUp = () =>
  new AppError(
    "not_configured",
    "Stripe is not set up for this yet. The owner must run “a0p billing setup”.",
  );

const clients = new WeakMap<StripeAccess, Stripe>();

export async function openStripe(access: StripeAccess): Promise<Stripe> {
  const { default: Client } = await import("stripe");
  const { secretKey, apiRoot } = access;
  const isPlain = apiRoot?.protocol === "http:";
  const client =
    clients.get(access) ??
    new Client(secretKey, {
      timeout: TIMEOUT_MS,
      telemetry: false,
      ...(apiRoot && {
        protocol: isPlain ? "http" : "https",
        host: apiRoot.hostname.replace(/^\[|\]$/g, ""),
        port: apiRoot.port || (isPlain ? 80 : 443),
      }),
    });
  clients.set(access, client);
  return client;
}

export const isStripeError = (error: unknown): error is Stripe.errors.StripeError =>
  error instanceof Error && "type" in error && String(error.type).startsWith("Stripe");

/** For `.catch`: an object that Stripe does not have gives undefined. */
export function unlessMissing(error: unknown): undefined {
  if (!isStripeError(error) || error.code !== "resource_missing") throw error;
}

/** For a user's request. What Stripe said is about the owner's account, so it goes to the log. */
export async function askStripe<T>(runtime: Runtime, work: (stripe: Stripe) => Promise<T>): Promise<T> {
  try {
    return await work(await openStripe(requireBilling(runtime)));
  } catch (error) {
    if (!isStripeError(error)) throw error;
    runtime.log(`A request to Stripe failed: ${error.message}`);
    throw new AppError(
      "upstream",
      "Stripe could not be reached, or refused. Try again in a minute; the server's log has the details.",
    );
  }
}

export const idOf = (object: string | { id: string } | null | undefined) =>
  typeof object === "string" ? object : object?.id;

export async function allOf<T>(pages: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const each of pages) all.push(each);
  return all;
}
