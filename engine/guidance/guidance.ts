import type { Choices } from "@/engine/bandit/choose-for-turn";
import type { EdcmRecord } from "@/engine/edcm/record";
import type { PlaceRecord } from "@/engine/resolver/place-record";
import type { ItemRef } from "@/engine/search/item";
import type { Seeding } from "@/engine/seeds/seeding";
import type { SkillGuidance } from "@/engine/skills/bring-skills";
import type { AnswerPart, Entry } from "@/engine/turn/entry";

/** What the engine decided before an answer's first round. Stored with the answer, it holds after a crash too. */
export interface GuidancePart {
  type: "guidance";
  /** Where the turn was held, and what was bound or excluded there. */
  place?: PlaceRecord;
  choices?: Choices;
  edcm?: EdcmRecord;
  /** The facts and earlier messages that the model was told of, best first. */
  recalled?: ItemRef[];
  skills?: SkillGuidance;
  seeds?: Seeding;
  /** Some of what was brought from memory is outside content, which marks the conversation. */
  untrusted?: boolean;
  /** What the model reads after the user's message, in this turn only. */
  note?: string;
}

export const isGuidancePart = (part: AnswerPart): part is GuidancePart => part.type === "guidance";

export const guidanceOf = (parts: readonly AnswerPart[]) => parts.find(isGuidancePart);

/** The note goes last, so that all before it is still in the provider's cache. */
export const withNote = (entries: Entry[], answer: readonly AnswerPart[]) =>
  afterMessage(entries, guidanceOf(answer)?.note);

/** Adds words to the user's newest message, for one prompt. */
export function afterMessage(entries: Entry[], text: string | undefined): Entry[] {
  const at = entries.findLastIndex(({ role }) => role === "user");
  const message = entries[at];
  if (!text || message?.role !== "user") return entries;
  return entries.with(at, { ...message, parts: [...message.parts, { type: "text", text }] });
}
