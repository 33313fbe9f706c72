import type { AnswerPart } from "@/engine/turn/entry";

/** What reflective mode made of the round before it. The call's cost is a charge of its own. */
export interface CheckPart {
  type: "check";
  outcome: "kept" | "revised" | "unchecked";
  /** The words that a revision replaced. No client and no model is shown them. */
  draft?: string;
}

export const wasChecked = (parts: readonly AnswerPart[]) =>
  parts.some((part) => part.type === "check" && part.outcome !== "unchecked");
