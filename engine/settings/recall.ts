import { longText, slotChoice, toggle, wholeNumber } from "./kinds";

const page = "recall";

export const RECALL_SETTINGS = {
  recall: toggle({
    page,
    label: "Recall",
    help: "Brings the facts and earlier messages that bear on your message into its answer. Search works either way.",
    default: true,
  }),
  recallTokens: wholeNumber({
    page,
    label: "Room for what is recalled",
    help: "The most that recalled items may add to a prompt. It is also held to a sixteenth of the smallest model's window.",
    min: 100,
    max: 8000,
    default: 800,
    unit: "tokens",
  }),
  embeddingSlot: slotChoice({
    page,
    label: "Search by meaning",
    help: "Also finds what was said in other words. All that is in memory, and each new message, is sent to this slot’s embedding model, at its price.",
    unset: "Off: match words only",
  }),
  embeddingModel: longText({
    page,
    label: "Embedding model",
    help: "Leave it empty for the provider’s usual one. A server of your own needs a name, such as nomic-embed-text. A change embeds everything again.",
    maxChars: 200,
  }),
};
