import { AUTO_SLOT } from "@/engine/model/slot";
import { nameList, slotChoice, toggle, wholeNumber } from "./kinds";

const page = "models";

export const ROUTING_SETTINGS = {
  chatSlot: slotChoice({
    page,
    label: "Chat",
    help: "Answers when you have not picked a model for the conversation.",
    unset: "The first that is ready",
    further: { [AUTO_SLOT]: "Auto: learn which works best" },
  }),
  simpleSlot: slotChoice({
    page,
    label: "Simple requests",
    help: "Answers a short, plain question when you have not picked a model. If it needs tools, the chat model takes over.",
    unset: "Same as chat",
  }),
  utilitySlot: slotChoice({
    page,
    label: "Titles and summaries",
    help: "Names conversations, and sums up the start of long ones.",
    unset: "Same as chat",
  }),
  backgroundSlot: slotChoice({
    page,
    label: "Background work",
    help: "Runs sub-agents.",
    unset: "Same as chat",
  }),
  fallbackSlots: nameList({
    page,
    label: "If a model fails",
    help: "These are tried in order, and the answer says so. With none, the turn fails.",
    of: "slots",
    most: 8,
  }),
  budgetTiers: toggle({
    page,
    label: "Move to cheaper models near a limit",
    help: "At 75% and at 90% of a daily or monthly limit. The answer says so.",
    default: true,
  }),
  standardSlot: slotChoice({
    page,
    label: "From 75% of a limit",
    help: "Used only if it costs less than the model that would have answered.",
    unset: "The next cheaper",
  }),
  economySlot: slotChoice({
    page,
    label: "From 90% of a limit",
    help: "Used only if it costs less than the model that would have answered.",
    unset: "The cheapest",
  }),
  silenceSeconds: wholeNumber({
    page,
    label: "Longest silence",
    help: "A model that sends nothing for this long has failed.",
    min: 1,
    max: 300,
    default: 120,
    unit: "seconds",
  }),
};
