import { type Budget, type Limit, type LimitScope, moneyLimits } from "./budget";
import type { Quote } from "./quote";

/** Fewer tokens than this would be paid for and say nothing. */
const SHORTEST_ANSWER = 128;

export interface Allowance {
  /** The output limit to send. */
  outputTokens: number;
  /** The most that the call can then cost. Null when the price is not known. */
  micros: number | null;
  /** The limit that made `outputTokens` less than was asked for. */
  shortenedBy?: LimitScope;
}

export interface Shortfall {
  limit: Limit;
  needed: number;
  /** Only reservations are in the way, and most of each comes back when its call ends. */
  passing: boolean;
  /** The model has no price, so nothing could be charged for it. */
  unpriced?: true;
}

/** What of a call's worst case the budget can cover, or which limit it cannot. */
export function admit(budget: Budget, quote: Quote): Allowance | Shortfall {
  const { price, inputTokens, outputTokens: asked, unlimitedTokens = 0 } = quote;
  if (price?.most === 0) return { outputTokens: asked, micros: 0 };

  const money = moneyLimits(budget, quote);
  const funds = price ? undefined : money.find(({ scope }) => scope === "funds");
  if (funds) return { limit: funds, needed: 0, passing: false, unpriced: true };
  // A model of unknown price is not free, so it stops with the money.
  const usedUp = price ? undefined : money.find(({ spent, most }) => spent >= most);
  if (usedUp) return { limit: usedUp, needed: 0, passing: false };

  const limits = price ? money : budget.filter(({ scope }) => scope === "tokens");
  const certain = inputTokens + unlimitedTokens;
  const { least, most } = price ?? { least: certain, most: certain + asked };
  const costOf = (tokens: number) =>
    tokens === asked ? most : least + Math.ceil(((most - least) * tokens) / asked);
  const roomIn = (limit: Limit) => limit.most - limit.spent - limit.held;

  const needed = costOf(Math.min(asked, SHORTEST_ANSWER));
  const short = limits.find((limit) => limit.most - limit.spent < needed);
  if (short) return { limit: short, needed, passing: false };

  const [tightest] = limits.toSorted((a, b) => roomIn(a) - roomIn(b));
  if (!tightest || roomIn(tightest) >= most) return { outputTokens: asked, micros: price && most };
  if (roomIn(tightest) < needed) return { limit: tightest, needed, passing: true };

  const outputTokens = Math.floor(((roomIn(tightest) - least) * asked) / (most - least));
  return { outputTokens, micros: price && costOf(outputTokens), shortenedBy: tightest.scope };
}
