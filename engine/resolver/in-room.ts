import type { Brief } from "@/engine/context/brief";
import { AppError } from "@/engine/errors";
import type { Notice } from "@/engine/turn/chat-message";
import type { Turn } from "@/engine/turn/turn";

export const SET_ROOM_PURPOSE = "set_room_purpose";

const IN_A_ROOM =
  "You are in a group chat, where other people read your answers. Of the user's memory, files and accounts you " +
  "have only what they have turned on for it. If they ask for more, say that they can ask you in a direct " +
  "message, or turn it on under Console → Places.";

const UNMAPPED =
  "The user has not said what this room is for, and a0p asks them under your first answer. When they tell " +
  `you, call ${SET_ROOM_PURPOSE}.`;

/** For the system prompt. Others chose the room's name, so it is not here. */
export function describeRoom({ room, purpose, unmapped }: Brief): string | undefined {
  if (!room) return undefined;
  if (purpose) return `${IN_A_ROOM}\nWhat the user says it is for: ${purpose}`;
  return unmapped ? `${IN_A_ROOM}\n${UNMAPPED}` : IN_A_ROOM;
}

const WHAT_IS_IT_FOR: Notice = {
  level: "hmmm",
  code: "room_unmapped",
  text: "What is this room for? Tell me in a sentence, and I will keep it in mind. Your memory, files and connections stay out of it unless you turn them on under Console → Places.",
};

/** Once in a conversation. One that has been summarised was asked in what the summary covers. */
export function questionFor(turn: Pick<Turn, "brief" | "history" | "summarised" | "hasEarlier">) {
  if (!turn.brief.unmapped || turn.summarised.latest || turn.hasEarlier) return undefined;
  const wasAsked = turn.history.some(({ parts }) =>
    parts.some((part) => part.type === "notice" && part.code === WHAT_IS_IT_FOR.code),
  );
  return wasAsked ? undefined : WHAT_IS_IT_FOR;
}

const OVER_BUDGET = "A spending limit does not cover this. See Account → Spending.";

/** A refusal as a room may hear it: the user's limits and spending are private. */
export const refusalAloud = (refusal: AppError) => {
  const aloud = WITHOUT_FIGURES[refusal.code];
  return aloud ? new AppError(refusal.code, aloud) : refusal;
};

const CHEAPER = "A cheaper model was asked, because of a spending limit.";
const WITHOUT_FIGURES: Record<string, string> = {
  tier_standard: CHEAPER,
  tier_economy: CHEAPER,
  answer_shortened: "This answer was held short by a spending limit.",
  over_budget: OVER_BUDGET,
  payment_required: "The plan does not cover this. See Account → Plan.",
};

/** Likewise. Undefined for a mere warning, which the user has as a notification too. */
export const noticeAloud = (notice: Notice): Notice | undefined =>
  notice.code === "budget_low" ? undefined : { ...notice, text: WITHOUT_FIGURES[notice.code] ?? notice.text };
