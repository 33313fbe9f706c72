import { own } from "../calls";

/** None takes an id of a0p's: a customer is always the caller's own. Billing is off in this test. */
export function billingCases() {
  const input = { item: "core" };

  return {
    "GET /api/billing": own(),
    "GET /api/stripe/publishable-key": { outcome: 409 },
    "GET /api/stripe/products": { outcome: 409 },
    "POST /api/stripe/checkout": { input, outcome: 409 },
    "POST /api/stripe/portal": { outcome: 409 },
    "action startCheckoutAction": { input, outcome: "not_configured" },
    "action openPortalAction": { outcome: "not_configured" },
    "page /pricing": own(),
  };
}
