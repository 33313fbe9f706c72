import type { Command } from "commander";

export function addBillingCommand(program: Command): void {
  const billing = program.command("billing").description("sell access and credits through Stripe");
  billing
    .command("setup")
    .description("create the products, the portal's configuration and the webhook endpoint; safe to repeat")
    .option("--url <address>", "where Stripe reaches this server (default: AUTH_URL)")
    .option("--new-secret", "replace the webhook endpoint, and print its new signing secret")
    .option("--no-webhook", "leave the endpoint out, as for `stripe listen`")
    .action(async (options) => (await import("@/cli/billing/set-up")).setUpBilling(options));
  billing
    .command("reconcile")
    .description("read every customer's records at Stripe now; the exit code is 1 if any could not be read")
    .action(async () => (await import("@/cli/billing/reconcile")).reconcileBilling());
  billing
    .command("give")
    .description("give members a free plan or credits; it works before billing is on")
    .argument("[emails...]", "the members")
    .option("--all", "every member that there is now")
    .option("--plan <plan>", "core, founder, or none to take a gift back")
    .option("--credits <usd>", "an amount in US dollars")
    .action(async (emails: string[], options) => (await import("@/cli/billing/give")).give(emails, options));
}
