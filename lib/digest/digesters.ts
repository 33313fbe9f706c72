import { digestRewards } from "@/lib/bandit/digest-rewards";
import { digestEdcm } from "@/lib/edcm/digest-edcm";
import { digestSteps } from "@/lib/logs/digest-steps";
import { digestForgetting } from "@/lib/memory/forget-records";
import { digestSearch } from "@/lib/search/digest-search";
import { digestSkills } from "@/lib/skills/digest-skills";
import { digestTriad } from "@/lib/triad/digest-triad";
import type { Digester } from "./digester";

/** In the order in which they run. A later one reads what an earlier one wrote. */
export const DIGESTERS: readonly Digester[] = [
  digestSteps,
  digestEdcm,
  digestRewards,
  digestTriad,
  digestSearch,
  digestSkills,
  digestForgetting,
];
