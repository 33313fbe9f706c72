import { type Budget, moneyLimits } from "@/engine/budget/budget";
import { LIMIT_NAMES } from "@/engine/budget/explain-limit";
import type { Model } from "@/engine/model/model";
import { NO_TOKENS } from "@/engine/model/usage";
import type { Settings } from "@/engine/settings/registry";
import type { Notice } from "@/engine/turn/chat-message";

const TIERS = [
  { name: "economy", from: 0.9, setting: "economySlot" },
  { name: "standard", from: 0.75, setting: "standardSlot" },
] as const;

/** An agent reads far more than it writes. */
const TYPICAL_CALL = { ...NO_TOKENS, input: 20_000, output: 2000 };

/** Dearest first. A model of unknown price is neither cheaper nor dearer than another. */
function cheaperThan(model: Model, models: readonly Model[]): Model[] {
  const cost = (each: Model) => each.costOf(TYPICAL_CALL) ?? Number.NaN;
  return models.filter((each) => cost(each) < cost(model)).sort((a, b) => cost(b) - cost(a));
}

/** The model that a budget which is running low puts in `model`'s place, with what to tell the user. */
export function applyTier(
  model: Model,
  { models, budget, settings }: { models: readonly Model[]; budget: Budget; settings: Settings },
): { model: Model; notice?: Notice } {
  const [fullest] = moneyLimits(budget, model)
    .filter(({ scope }) => scope !== "turn")
    .map(({ scope, spent, most }) => ({ scope, share: most > 0 ? spent / most : 1 }))
    .sort((a, b) => b.share - a.share);
  const tier = fullest && fullest.share < 1 ? TIERS.find(({ from }) => fullest.share >= from) : undefined;
  if (!fullest || !tier || !model.costOf(TYPICAL_CALL)) return { model };

  const used = `Over ${tier.from * 100}% of ${LIMIT_NAMES[fullest.scope]} is used`;
  const cheaper = settings.budgetTiers ? cheaperThan(model, models) : [];
  const chosen = settings[tier.setting];
  const moved = chosen
    ? cheaper.find(({ slot }) => slot === chosen)
    : cheaper.at(tier.name === "economy" ? -1 : 0);
  if (!moved) return { model, notice: { level: "hmmm", code: "budget_low", text: `${used}.` } };
  const text = `${used}, so ${moved.name} was asked instead of ${model.name}.`;
  return { model: moved, notice: { level: "hmmm", code: `tier_${tier.name}`, text } };
}
