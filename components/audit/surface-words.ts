import { SURFACE_NAMES, type Surface } from "@/engine/surfaces/surface";
import type { Facts } from "./facts";

const appOf = ({ surface }: Facts) => SURFACE_NAMES[surface as Surface];

export const SURFACE_WORDS = {
  "bot.saved": (facts: Facts) => `You set up the ${appOf(facts)} bot`,
  "bot.removed": (facts: Facts) => `You removed the ${appOf(facts)} bot`,
  "chat_account.linked": (facts: Facts) => `You linked a ${appOf(facts)} account`,
  "chat_account.unlinked": (facts: Facts) => `You unlinked a ${appOf(facts)} account`,
  "chat_message.given_up": (facts: Facts) => `A message could not be delivered to ${appOf(facts)}`,
};
