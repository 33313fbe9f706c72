import { randomUUID } from "node:crypto";
import {
  countRunningReplays,
  findReplay,
  insertReplay,
  listReplaysOf,
  requestReplayStop,
} from "@/db/stores/replays";
import { decision } from "@/engine/audit/decision";
import { AppError, notFound } from "@/engine/errors";
import { compareAnswers } from "@/engine/replay/compare";
import type { Replay } from "@/engine/replay/comparison";
import { estimateReplay, type ReplayEstimate } from "@/engine/replay/estimate";
import { refuseIfSpent } from "@/lib/budget/refuse-if-spent";
import { requireConversation } from "@/lib/chat/require-conversation";
import type { Caller, UserRuntime } from "@/lib/runtime/caller";
import { sha256 } from "@/lib/secrets/digest";
import { requireAnswer } from "@/lib/why/read-turn";
import type { AnswerRef } from "@/lib/why/schemas";
import { readScene } from "./read-scene";
import { seeReplayThrough, wireReplay } from "./run-replay";
import type { ReplayChoices, ReplayRequest } from "./schemas";

const RUNNING_AT_ONCE = 4;
const LISTED = 50;

export async function readReplay(user: UserRuntime, id: string): Promise<Replay> {
  const replay = await findReplay(user, id);
  if (!replay) throw notFound("replay");
  return replay;
}

export async function listReplays(user: UserRuntime, ref: AnswerRef): Promise<Replay[]> {
  const [, replays] = await Promise.all([
    requireAnswer(user, ref),
    listReplaysOf(user, ref.id, ref.answerId, LISTED),
  ]);
  return replays;
}

export async function quoteReplay(
  caller: Caller,
  ref: AnswerRef,
  choices: ReplayChoices,
): Promise<ReplayEstimate> {
  const { scene, material } = await readScene(caller, ref, choices);
  return estimateReplay(wireReplay(caller, "", scene, material.redact).turn, scene.original);
}

/** Stores a replay and sets it going. It is the server's from then on. */
export async function startReplay(caller: Caller, ref: AnswerRef, request: ReplayRequest): Promise<Replay> {
  const { runtime, userId } = caller;
  const { requestId = randomUUID(), settings = {} } = request;
  const id = sha256(JSON.stringify([userId, ref.id, ref.answerId, requestId])).slice(0, 32);
  const resent = await findReplay(caller, id);
  if (resent) return resent;

  const { scene, material } = await readScene(caller, ref, request);
  refuseIfSpent({ ...material, settings: scene.settings, askedSlot: scene.askedSlot });
  const isNew = await caller.change(async (change) => {
    const [twin, running] = await Promise.all([
      findReplay(change, id),
      countRunningReplays(change),
      requireConversation(change, ref.id),
    ]);
    if (twin) return false;
    if (running >= RUNNING_AT_ONCE)
      throw new AppError(
        "rate_limited",
        `At most ${RUNNING_AT_ONCE} replays run at once. Wait for one to end.`,
      );
    const { id: conversationId, answerId } = ref;
    insertReplay(change, { id, conversationId, answerId, settings, comparison: compareAnswers(scene, []) });
    const facts = { slot: scene.askedSlot, changed: Object.keys(settings) };
    change.audit(
      decision("replay.started", { conversationId, refs: [id, answerId], facts, content: settings }),
    );
    return true;
  });
  if (isNew) {
    const wired = wireReplay(caller, id, scene, material.redact);
    runtime.turns
      .runApart(userId, (signal) => seeReplayThrough(caller, wired, signal))
      .catch((error) => runtime.log("A replay could not be stored", error));
  }
  return readReplay(caller, id);
}

/** It ends within about a second, and keeps what it has written. */
export async function stopReplay(user: UserRuntime, id: string): Promise<void> {
  await user.change(async (change) => {
    const replay = await findReplay(change, id);
    if (!replay) throw notFound("replay");
    if (replay.status !== "running") return;
    requestReplayStop(change, id);
    change.audit(decision("replay.stopped", { conversationId: replay.conversationId, refs: [id] }));
  });
}
