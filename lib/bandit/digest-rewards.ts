import { readEngineState, saveEngineState } from "@/db/stores/engine-state";
import { findLesson, insertLessons, updateLesson } from "@/db/stores/lessons";
import { type Lesson, learnFrom, relearn } from "@/engine/bandit/learn";
import { guidanceOf } from "@/engine/guidance/guidance";
import { isRoundPart } from "@/engine/turn/entry";
import type { FinishedTurn } from "@/engine/turn/finished-turn";
import type { Batch, Digester } from "@/lib/digest/digester";
import { describeArm, describePulls } from "./describe-pulls";

const subsystem = "bandit";

function logChoices(log: Batch["log"], turn: FinishedTurn): void {
  const choices = guidanceOf(turn.parts)?.choices ?? {};
  const picks = (["model", "ptca_route", "pcna_route"] as const).flatMap((domain) =>
    choices[domain] ? describeArm({ domain, name: choices[domain].name }) : [],
  );
  if (picks.length > 0)
    log(turn, {
      subsystem,
      event: "select",
      summary: `Chose ${picks.join(", ")}`,
      data: { choices },
      at: turn.parts.find(isRoundPart)?.startedAt,
    });
}

export const digestRewards: Digester = async ({ change, settings, turns, log }) => {
  if (!settings.bandit) return;
  let { bandit: arms = [] } = await readEngineState(change, ["bandit"]);
  const fresh: { conversationId: string; answerId: string; lesson: Lesson }[] = [];

  async function holdAgainst(turn: FinishedTurn, answerId: string): Promise<void> {
    const ref = { conversationId: turn.conversationId, answerId };
    insertLessons(change, fresh.splice(0));
    const earlier = await findLesson(change, ref);
    if (!earlier) return;
    const { lesson, arms: revised } = relearn(arms, earlier, { regenerated: true }, settings.banditDecay);
    arms = revised;
    updateLesson(change, ref, lesson);
    const summary = `An answer was regenerated: ${describePulls(lesson.pulls)}`;
    log(turn, { subsystem, event: "revise", summary, data: { answerId, ...lesson } });
  }

  for (const turn of turns) {
    if (turn.replaces) await holdAgainst(turn, turn.replaces);
    logChoices(log, turn);
    const { arms: learnt, rewarded, lesson } = learnFrom(arms, turn, settings.banditDecay);
    arms = learnt;
    if (lesson) fresh.push({ conversationId: turn.conversationId, answerId: turn.id, lesson });
    if (rewarded.length === 0) continue;
    const data = { rewarded, signals: lesson?.signals, jointReward: lesson?.reward };
    log(turn, { subsystem, event: "reward", summary: `Rewarded ${describePulls(rewarded)}`, data });
  }
  insertLessons(change, fresh);
  saveEngineState(change, "bandit", arms);
};
