import { afterEach, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { readBillingConfig } from "@/lib/billing/config";
import { startStripe } from "@/tests/stand-ins/stripe";
import { startApp } from "@/tests/support/app";
import { startSetUpStripe } from "@/tests/support/billing";
import { give } from "./give";
import { reconcileBilling } from "./reconcile";
import { setUpBilling } from "./set-up";

const useEnv = (env) => Object.entries(env).map(([name, value]) => vi.stubEnv(name, value));

let printed;
beforeEach(() => {
  printed = [];
  useEnv({ A0P_ENV_FILE: "/dev/null", AUTH_URL: "", STRIPE_SECRET_KEY: "", STRIPE_WEBHOOK_SECRET: "" });
  vi.spyOn(console, "log").mockImplementation((line) => printed.push(line));
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

it("sets Stripe up once, however often it is run or interrupted, and mends a price", async () => {
  const options = { url: "https://a0p.example.test/", webhook: true };
  await expect(setUpBilling(options)).rejects.toThrow("Set STRIPE_SECRET_KEY");
  const stripe = await startStripe();
  onTestFinished(stripe.close);
  useEnv(stripe.env);
  await expect(setUpBilling({ webhook: true })).rejects.toThrow("public address");
  stripe.faults.set("POST prices", () => {
    throw new Error("Down");
  });
  await expect(setUpBilling(options)).rejects.toThrow("Stripe said: Down");
  stripe.faults.clear();

  const counts = () =>
    ["product", "price", "billing_portal.configuration", "webhook_endpoint"].map(
      (kind) => stripe.all(kind).length,
    );
  await setUpBilling(options);
  await setUpBilling(options);
  const first = stripe.endpoint();
  expect([counts(), printed]).toEqual([[8, 8, 1, 1], [`STRIPE_WEBHOOK_SECRET=${first.secret}`]]);
  expect(first).toMatchObject({
    url: "https://a0p.example.test/api/stripe/webhook",
    api_version: "2026-12-16.endive",
  });

  stripe.all("price", { lookup_key: "a0p_core" })[0].unit_amount = 1;
  const [portal] = stripe.all("billing_portal.configuration");
  portal.login_page = { enabled: false, url: null };
  await setUpBilling({ ...options, newSecret: true });
  expect(portal.login_page.enabled).toBe(true);
  expect(stripe.all("price", { lookup_key: "a0p_core" })).toMatchObject([{ unit_amount: 1500 }]);
  expect([counts(), printed[1]]).toEqual([[8, 9, 1, 1], `STRIPE_WEBHOOK_SECRET=${stripe.endpoint().secret}`]);
  expect(stripe.endpoint().secret).not.toBe(first.secret);
});

it("provides for members before billing is on, and reconciles once it is", async () => {
  const stripe = await startSetUpStripe();
  const app = await startApp({ STRIPE_SECRET_KEY: stripe.env.STRIPE_SECRET_KEY });
  onTestFinished(() => Promise.all([app.stop(), stripe.close()]));
  useEnv(app.env);
  const { token } = await (await app.api("/api/admin/users", { json: { email: "ann@example.test" } })).json();
  const billing = async () => (await app.api("/api/billing", { token })).json();
  expect((await app.api("/api/stripe/webhook", { json: {}, token: null })).status).toBe(409);

  await expect(give(["Ann@example.test", "bob@example.test"], { credits: "1" })).rejects.toThrow(
    "no member bob@",
  );
  await expect(give([], { all: true, credits: "-1" })).rejects.toThrow("from 0.01");
  await give([], { all: true, plan: "core", credits: "2.5" });
  expect(await billing()).toMatchObject({ enabled: false, plan: "core", balanceUsd: 2.5 });

  Object.assign(app.env, stripe.env);
  useEnv(stripe.env);
  const billed = await app.another();
  const opened = await billed.api("/api/stripe/checkout", { token, json: { item: "credits_10" } });
  stripe.pay((await opened.json()).id);
  await reconcileBilling();
  expect([printed.at(-1), (await billing()).balanceUsd]).toEqual(["Customers reconciled: 1 of 1.", 12.5]);
});

it.each([
  [{ STRIPE_SECRET_KEY: "pk_test_1" }, "publishable"],
  [{ STRIPE_SECRET_KEY: "sk_test_1", STRIPE_API_ROOT: "stripe.test" }, "must be an address"],
  [{ STRIPE_SECRET_KEY: "sk_test_1", STRIPE_API_ROOT: "https://stripe.test/v1" }, "no path"],
])("refuses %j", (env, message) => expect(() => readBillingConfig(env)).toThrow(message));
