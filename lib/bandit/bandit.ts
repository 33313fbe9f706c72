import { readEngineState, saveEngineState } from "@/db/stores/engine-state";
import { listCorrelations, listRewards, removeLessons } from "@/db/stores/lessons";
import { readStanding } from "@/db/stores/standing";
import { decision } from "@/engine/audit/decision";
import { armOf, DOMAINS } from "@/engine/bandit/arm";
import { scoreOf } from "@/engine/bandit/choose";
import { ARMS_OFF } from "@/engine/bandit/choose-for-turn";
import type { BanditView, Correlation } from "@/engine/bandit/view";
import { changeEngine } from "@/lib/digest/change-engine";
import { catchUp } from "@/lib/digest/digest";
import type { UserRuntime } from "@/lib/runtime/caller";
import { readNameOptions } from "@/lib/settings/name-options";

const REWARDS_SHOWN = 100;
const ARM_NAMES = {
  model: "slots",
  tool: "tools",
  ptca_route: "ptcaRoutes",
  pcna_route: "pcnaRoutes",
} as const;

export async function readBandit(user: UserRuntime): Promise<BanditView> {
  await catchUp(user);
  const [{ settings }, { bandit = [] }, options, rewards] = await Promise.all([
    readStanding(user),
    readEngineState(user, ["bandit"]),
    readNameOptions(user),
    listRewards(user, REWARDS_SHOWN),
  ]);
  const domains = DOMAINS.map((domain) => {
    const arms = Object.entries(options[ARM_NAMES[domain]]).map(([name, label]) => ({
      ...armOf(bandit, { domain, name }),
      label,
      enabled: !settings[ARMS_OFF[domain]].includes(name),
    }));
    const rivals = arms.filter(({ enabled }) => enabled);
    const scored = arms.map((arm) => ({
      ...arm,
      score: arm.pulls > 0 ? scoreOf(arm, rivals, settings.banditExploration) : null,
    }));
    return { domain, arms: scored };
  });
  return { enabled: settings.bandit, domains, rewards };
}

export async function readCorrelations(user: UserRuntime, limit = 50): Promise<Correlation[]> {
  await catchUp(user);
  return listCorrelations(user, limit);
}

/** Forgets every reward, as after a slot is given another model. Thumbs stay on their answers. */
export async function resetBandit(user: UserRuntime): Promise<void> {
  await changeEngine(user, (change) => {
    saveEngineState(change, "bandit", []);
    removeLessons(change);
    change.audit(decision("bandit.reset"));
  });
}
