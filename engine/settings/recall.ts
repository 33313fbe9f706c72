import { toggle, wholeNumber } from "./kinds";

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
};
