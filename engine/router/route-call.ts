import type { Budget } from "@/engine/budget/budget";
import { AppError } from "@/engine/errors";
import type { Model } from "@/engine/model/model";
import { AUTO_SLOT } from "@/engine/model/slot";
import type { Settings } from "@/engine/settings/registry";
import type { Notice } from "@/engine/turn/chat-message";
import { applyTier } from "./tiers";

/** `simple`: a chat message that a cheaper model may answer. `utility`: a title or a summary. */
export type Purpose = "chat" | "simple" | "utility" | "background";

export interface Routing {
  /** The slots that are ready, in order of their keys. */
  models: readonly Model[];
  /** The slot that the user picked for this turn. */
  askedSlot: string | null;
  /** The one that the bandit chose for it, if the user left that to the bandit. */
  chosenSlot?: string;
  settings: Settings;
  budget: Budget;
}

export interface Route {
  /** The model to call, and then those to fall back on. */
  chain: [Model, ...Model[]];
  /** Why it is not the model that the user would expect. */
  notices: Notice[];
}

const SLOT_SETTINGS = { simple: "simpleSlot", utility: "utilitySlot", background: "backgroundSlot" } as const;

export const noModel = () =>
  new AppError("not_configured", "No model is set up yet. Add an API key under Account → Models.");

/** A slot that the user has named "auto" is that slot. */
export function wantsAutoSlot({ models, askedSlot, settings }: Omit<Routing, "budget">): boolean {
  return (askedSlot ?? settings.chatSlot) === AUTO_SLOT && !models.some(({ slot }) => slot === AUTO_SLOT);
}

/** Chooses by purpose, then by how much of the budget is left. */
export function routeCall(purpose: Purpose, routing: Routing): Route {
  const { models, askedSlot, settings } = routing;
  const notices: Notice[] = [];
  const find = (slot: string | null) => models.find((model) => model.slot === slot);
  const pick = (slot: string | null, otherwise: Model): Model => {
    if (slot && !find(slot)) {
      const text = `There is no slot "${slot}" that is ready, so ${otherwise.name} was asked.`;
      notices.push({ level: "hmmm", code: "slot_fallback", text });
    }
    return find(slot) ?? otherwise;
  };

  const first = find("a") ?? models[0];
  if (!first) throw noModel();
  const usual = () =>
    settings.chatSlot === AUTO_SLOT ? (find(AUTO_SLOT) ?? first) : pick(settings.chatSlot, first);
  const unchosen = (): Model => {
    const model = usual();
    const why = settings.bandit ? "Every model is switched off in the bandit" : "The bandit is off";
    notices.push({ level: "hmmm", code: "auto_slot", text: `${why}, so ${model.name} was asked.` });
    return model;
  };
  const forChat = wantsAutoSlot(routing)
    ? (find(routing.chosenSlot ?? null) ?? unchosen())
    : (find(askedSlot) ?? pick(askedSlot, usual()));
  const simple = purpose === "simple";
  const wanted =
    purpose === "chat" || (simple && askedSlot) ? forChat : pick(settings[SLOT_SETTINGS[purpose]], forChat);
  const { model, notice } = applyTier(wanted, routing);
  if (simple && model === wanted && wanted !== forChat)
    notices.push({
      level: "hmmm",
      code: "simple_request",
      text: `This looked simple, so ${wanted.name} was asked.`,
    });
  if (notice) notices.push(notice);

  const standIns = [
    ...(simple ? [applyTier(forChat, routing).model] : []),
    ...settings.fallbackSlots.flatMap((slot) => find(slot) ?? []),
  ];
  return { chain: [model, ...new Set(standIns.filter((each) => each !== model))], notices };
}
