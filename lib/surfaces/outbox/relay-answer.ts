import { buffer } from "node:stream/consumers";
import { listPendingApprovals } from "@/db/stores/approvals";
import { findEntry } from "@/db/stores/entries";
import { hasLetter, type LetterRow, letterUpdate, queueLetter } from "@/db/stores/surface-outbox";
import { pause } from "@/engine/clock";
import { draftText, finalText } from "@/engine/surfaces/answer-text";
import { SurfaceFault } from "@/engine/surfaces/fault";
import { toMessages } from "@/engine/surfaces/format/to-messages";
import type { Letter } from "@/engine/surfaces/letter";
import { type AnswerPart, allCallsOf, type FilePart } from "@/engine/turn/entry";
import { applyEvent, type RunEnd } from "@/engine/turn/turn-event";
import { attachmentKey } from "@/lib/attachments/save-attachment";
import type { UserRuntime } from "@/lib/runtime/caller";
import { systemClock } from "@/lib/runtime/system-clock";
import { followTurn } from "@/lib/turns/follow-turn";
import type { Station } from "../station";
import type { Sheet } from "./sheet";

type AnswerLetter = Extract<Letter, { kind: "answer" }>;

/** A quick answer comes whole. A long one is edited less and less often, since edits count against rate limits. */
const DRAFT_MS = { first: 1000, step: 250, longest: 3000 };
/** Telegram shows it for five seconds. */
const TYPING_MS = 4000;

/** Shows the answer as it grows, until its turn has ended or waits. */
async function showProgress(station: Station, user: UserRuntime, letter: AnswerLetter, sheet: Sheet) {
  const { bot, surface } = station;
  const parts: AnswerPart[] = [];
  let end: RunEnd | undefined;
  const over = new AbortController();
  const stop = () => over.abort();
  station.signal.addEventListener("abort", stop);
  const following = followTurn(
    user,
    { id: letter.turnId, conversationId: letter.conversationId },
    (event) => {
      if (event.type === "end") end = event.end;
      else applyEvent(parts, event);
    },
    over.signal,
  ).finally(stop);
  following.catch(() => {});

  const type = (on: boolean) => bot.showTyping(sheet.place, on).catch(() => {});
  async function keepTyping(): Promise<void> {
    while (!over.signal.aborted) {
      await type(true);
      await pause(systemClock, TYPING_MS, over.signal);
    }
    await type(false);
  }
  const typing = keepTyping();

  try {
    let drafted = "";
    for (let waitMs = DRAFT_MS.first; ; waitMs = Math.min(waitMs + DRAFT_MS.step, DRAFT_MS.longest)) {
      await pause(systemClock, waitMs, over.signal);
      if (over.signal.aborted || station.signal.aborted) break;
      const text = draftText(parts.slice(letter.from));
      if (text && text !== drafted) await sheet.show(toMessages(text, surface));
      drafted = text;
    }
    station.signal.throwIfAborted();
    await following;
    return { parts, end, typing };
  } finally {
    stop();
    station.signal.removeEventListener("abort", stop);
  }
}

/** What follows an approval goes into new messages, below its card. */
async function askAndPark(
  { lease }: Station,
  user: UserRuntime,
  row: LetterRow,
  letter: AnswerLetter,
  sheet: Sheet,
  from: number,
) {
  await user.change(async (change) => {
    if (!(await hasLetter(change.db, row.id))) return;
    const asked = (await listPendingApprovals(change)).filter(({ turnId }) => turnId === letter.turnId);
    for (const { id } of asked) queueLetter(change, row, { kind: "approval", approvalId: id });
    const posted = { ...sheet.posted, messages: [] };
    change.write(
      letterUpdate(change.db, lease, row.id, {
        letter: { ...letter, from },
        posted,
        approvalId: asked[0]?.id,
      }),
    );
  });
}

async function readFile({ runtime, userId }: UserRuntime, { attachmentId, filename, mediaType }: FilePart) {
  const content = await runtime.storage.open(attachmentKey(userId, attachmentId));
  if (!content) throw new SurfaceFault("refused", `${filename} was kept for a day. Ask for it again.`);
  return { name: filename, mediaType, bytes: await buffer(content) };
}

/** Carries a turn's answer to the chat. False if there is more to come. */
export async function relayAnswer(
  station: Station,
  user: UserRuntime,
  row: LetterRow,
  letter: AnswerLetter,
  sheet: Sheet,
): Promise<boolean> {
  const showFinal = (parts: AnswerPart[]) =>
    sheet.show(toMessages(finalText(parts.slice(letter.from)), station.surface));
  const { parts, end, typing } = await showProgress(station, user, letter, sheet);
  try {
    if (!end) return false;
    if (end === "waiting") {
      await showFinal(parts);
      await askAndPark(station, user, row, letter, sheet, parts.length);
      return false;
    }
    // What was heard may hold the rest of a round that a crash replaced.
    const answer = await findEntry(user, letter.conversationId, letter.turnId);
    const stored = answer?.role === "assistant" ? answer.parts : [];
    await showFinal(stored);
    await sheet.attach(allCallsOf(stored).flatMap(({ sends }) => (sends ? () => readFile(user, sends) : [])));
    return true;
  } finally {
    await typing;
  }
}
