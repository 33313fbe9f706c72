import { z } from "zod";

export const FOUNDER_SEATS = 53;
export const MICROS_PER_CENT = 10_000;

export const PLANS = ["core", "founder"] as const;
export type Plan = (typeof PLANS)[number];

/** All that is sold, in US cents. The keys are stored, here and at Stripe, so they never change. */
export const CATALOGUE = {
  core: { kind: "plan", name: "Core Access", cents: 1500 },
  founder: { kind: "plan", name: "Founder", cents: 15_300 },
  support_1: { kind: "support", name: "Optional Support +$1", cents: 100 },
  support_2: { kind: "support", name: "Optional Support +$2", cents: 200 },
  support_5: { kind: "support", name: "Optional Support +$5", cents: 500 },
  credits_10: { kind: "credits", name: "Compute Credits $10", cents: 1000 },
  credits_25: { kind: "credits", name: "Compute Credits $25", cents: 2500 },
  credits_50: { kind: "credits", name: "Compute Credits $50", cents: 5000 },
} as const;

export type Item = keyof typeof CATALOGUE;
export const ITEMS = Object.keys(CATALOGUE) as Item[];
export const itemSchema = z.enum(ITEMS);

export const isMonthly = (item: Item) => item === "core";
