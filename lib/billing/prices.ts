import type Stripe from "stripe";
import { CATALOGUE, ITEMS, type Item, isMonthly } from "@/engine/billing/catalogue";
import type { Runtime } from "@/lib/runtime/runtime";
import { askStripe } from "./stripe";

const REMEMBERED_MS = 5 * 60_000;

/** Of an item's price. It is also the id of its product. */
export const lookupKeyOf = (item: Item) => `a0p_${item}`;

const costsWhatIsShown = (item: Item, { currency, unit_amount: cents, recurring }: Stripe.Price) =>
  currency === "usd" &&
  cents === CATALOGUE[item].cents &&
  (isMonthly(item) ? recurring?.interval === "month" && recurring.interval_count === 1 : !recurring);

/** Each item's price id. One that Stripe lacks, or has at another amount, is left out. */
export async function findPrices(stripe: Stripe): Promise<Map<Item, string>> {
  const { data } = await stripe.prices.list({ lookup_keys: ITEMS.map(lookupKeyOf), active: true });
  return new Map(
    ITEMS.flatMap((item) => {
      const price = data.find(
        (each) => each.lookup_key === lookupKeyOf(item) && costsWhatIsShown(item, each),
      );
      return price ? [[item, price.id] as const] : [];
    }),
  );
}

const remembered = new WeakMap<Runtime, { until: number; prices: Map<Item, string> }>();

export async function readPrices(runtime: Runtime): Promise<Map<Item, string>> {
  const known = remembered.get(runtime);
  if (known && known.until > runtime.clock.now()) return known.prices;
  const prices = await askStripe(runtime, findPrices);
  if (prices.size === ITEMS.length)
    remembered.set(runtime, { until: runtime.clock.now() + REMEMBERED_MS, prices });
  return prices;
}

export async function listProducts(runtime: Runtime) {
  return [...(await readPrices(runtime))].map(([item, priceId]) => ({
    ...{ item, priceId, ...CATALOGUE[item] },
    interval: isMonthly(item) ? ("month" as const) : null,
  }));
}
