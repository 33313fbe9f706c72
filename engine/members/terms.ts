import { z } from "zod";
import { MEMBER_SETTINGS } from "@/engine/settings/members";
import type { Settings } from "@/engine/settings/registry";

export const allTerms = z.object({
  monthlyUsd: MEMBER_SETTINGS.memberMonthlyUsd.schema,
  unpricedTokens: MEMBER_SETTINGS.memberUnpricedTokens.schema,
  barredSlots: MEMBER_SETTINGS.barredSlots.schema,
  barredTools: MEMBER_SETTINGS.barredTools.schema,
});

/** What the owner has set for one member. What it leaves out follows the rule for all members. */
export type Terms = Partial<z.infer<typeof allTerms>>;

/** A stranger's small budget is kept apart, since it holds only while nobody pays. */
export type StoredTerms = Terms & { asStranger?: Terms };

export const ownTerms = ({ asStranger, ...set }: StoredTerms, billed = false): Terms =>
  billed ? set : { ...asStranger, ...set };

/** Null gives a term back to the rule for all. */
export const termsPatch = z.strictObject({
  monthlyUsd: allTerms.shape.monthlyUsd.nullish(),
  unpricedTokens: allTerms.shape.unpricedTokens.nullish(),
  barredSlots: allTerms.shape.barredSlots.nullish(),
  barredTools: allTerms.shape.barredTools.nullish(),
});
export type TermsPatch = z.infer<typeof termsPatch>;

export const termsInForce = (rules: Settings, own: Terms): Required<Terms> => ({
  monthlyUsd: own.monthlyUsd ?? rules.memberMonthlyUsd,
  unpricedTokens: own.unpricedTokens ?? rules.memberUnpricedTokens,
  barredSlots: own.barredSlots ?? rules.barredSlots,
  barredTools: own.barredTools ?? rules.barredTools,
});

/** As the defaults have it: $25 go with 5 million tokens. */
const TOKENS_A_DOLLAR =
  MEMBER_SETTINGS.memberUnpricedTokens.default / MEMBER_SETTINGS.memberMonthlyUsd.default;

/** For somebody whom nobody invited. Models of unknown price must be no way round the small budget. */
export function newcomerTerms({ newcomerUsd, memberMonthlyUsd, memberUnpricedTokens }: Settings): Terms {
  const monthlyUsd = Math.min(newcomerUsd, memberMonthlyUsd);
  return {
    monthlyUsd,
    unpricedTokens: Math.min(Math.round(monthlyUsd * TOKENS_A_DOLLAR), memberUnpricedTokens),
  };
}
