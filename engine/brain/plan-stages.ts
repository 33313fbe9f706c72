import type { Model } from "@/engine/model/model";
import type { Notice } from "@/engine/turn/chat-message";
import { addPart, audit, giveNotice, type Turn } from "@/engine/turn/turn";
import { brainOf, lastStageOf } from "./parts";
import { EVERY_SLOT, isLast, PRESET_LIMITS, type Preset, type Stage } from "./preset";

const hmmm = (code: string, text: string): Notice => ({ level: "hmmm", code, text });

/** A preset's stages as they can run on these slots, and what the user must be told of the difference. */
export function planStages({ name, stages: all }: Preset, models: readonly Pick<Model, "slot">[]) {
  const ready = models.map(({ slot }) => slot);
  const notices: Notice[] = [];

  function spread(stage: Stage): Stage[] {
    const named = all.filter(({ order, role }) => order === stage.order && role === "draft");
    const slots = ready.filter((slot) => !named.some((other) => other.slot === slot));
    const most = PRESET_LIMITS.drafts;
    if (slots.length > most)
      notices.push(hmmm("stage_left_out", `${name} asks only the first ${most} of your models.`));
    if (ready.length === 1)
      notices.push(
        hmmm("stage_left_out", `${name} has only one model to ask. Add more under Account → Models.`),
      );
    return slots.slice(0, most).map((slot) => ({ ...stage, slot }));
  }

  function resolve(stage: Stage): Stage[] {
    const { slot, role, weight } = stage;
    if (weight === 0) return [];
    if (slot === EVERY_SLOT) return spread(stage);
    if (slot === null || ready.includes(slot)) return [stage];
    // Another model's draft would be no second opinion, but any model can search or merge.
    const dispensable = role === "draft" || role === "critique";
    const so = dispensable ? `its ${role} is left out` : "your chat model stands in";
    const text = `${name} needs slot ${slot}, which is not ready, so ${so}. Set it up under Account → Models.`;
    notices.push(hmmm("stage_left_out", text));
    return dispensable ? [] : [{ ...stage, slot: null }];
  }

  const stages = all.flatMap(resolve);
  const [first, second] = stages;
  const reduced = notices.length > 0 && stages.length === 2 && first?.role === "draft";
  // All that is left is for one model to merge its own draft, at twice the price.
  const isPointless = reduced && (ready.length === 1 || first.slot === second?.slot);
  return { stages: isPointless ? stages.filter(isLast) : stages, notices };
}

/** Stores the stages that this answer will take, unless an earlier run of the turn has. */
export async function beginPreset<Context>(turn: Turn<Context>): Promise<void> {
  const begun = turn.journal.parts.some(({ type }) => type === "round");
  if (begun || brainOf(turn.journal.parts)) return;
  if (!turn.settings.synthesis)
    return giveNotice(
      turn,
      hmmm("preset_unused", "Synthesis is off under Console → System, so one model answers."),
    );
  const preset = await turn.findPreset?.();
  if (!preset)
    return giveNotice(turn, hmmm("preset_unused", "There is no such brain preset, so one model answers."));

  const { stages, notices } = planStages(preset, turn.models);
  addPart(turn, { type: "brain", presetId: preset.id, name: preset.name, stages });
  audit(turn, {
    type: "decision",
    action: "preset.followed",
    actor: "agent",
    refs: [preset.id],
    facts: { stages: stages.map(({ role, slot }) => `${role}:${slot ?? "chat"}`) },
  });
  for (const notice of notices) giveNotice(turn, notice);
}

/** The turn as its last stage sees it: on that stage's slot, and never taken for a simple request. */
export function asPlanned<Context>(turn: Turn<Context>): Turn<Context> {
  const last = lastStageOf(turn.journal.parts);
  if (!last) return turn;
  return {
    ...turn,
    askedSlot: last.slot ?? turn.askedSlot,
    settings: { ...turn.settings, simpleSlot: null },
  };
}
