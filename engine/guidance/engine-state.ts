import type { Arm } from "@/engine/bandit/arm";
import type { SendRecord } from "@/engine/mail/outgoing";
import type { Goal } from "@/engine/omega/goals";
import type { Sketching } from "@/engine/search/meaning";
import type { SeedActivity } from "@/engine/seeds/activity";
import type { Cue } from "@/engine/seeds/cues";
import type { Projections } from "@/engine/seeds/projections";
import type { RhythmBreak } from "@/engine/subcore/risk";
import type { SubCore } from "@/engine/subcore/subcore";
import type { Core } from "@/engine/tensor/core";
import type { Field } from "@/engine/tensor/field";
import type { Notice } from "@/engine/turn/chat-message";

/** What the engine keeps for each user, by key. A key is absent until it is first written. */
export interface EngineState {
  bandit: Arm[];
  field: Field;
  sketching: Sketching;
  /** The field's `failed`. */
  failedChannels: number[];
  psi: Core;
  omega: Core;
  /** The open ones, highest priority first. */
  goals: Goal[];
  /** Newest first. */
  completedGoals: Goal[];
  subcore: SubCore;
  rhythmBreak: RhythmBreak;
  /** What the next answer says of it. */
  untoldBreak: Notice | false;
  /** `imported` says that there are `seedProjections`. */
  seedCues: { cues: Cue[]; imported: boolean };
  seedProjections: Projections | false;
  seedActivity: SeedActivity;
  /** Changes with the user's skills, by which a process knows that its catalogue of them is out of date. */
  skillsStamp: string;
  /** Likewise for bindings and profiles. It is read with the standing, which the tool door asks for too. */
  bindingsStamp: string;
  /** The words of the approved ones. */
  traits: string[];
  /** The id of the brain preset for turns that name no slot. */
  defaultPreset: string;
  /** Newest first. */
  mailSends: SendRecord[];
}

/** These are read before every answer, so they must stay small. */
export const READ_BY_TURNS = [
  "bandit",
  "goals",
  "untoldBreak",
  "failedChannels",
  "seedCues",
  "skillsStamp",
  "traits",
  "defaultPreset",
] as const;

export type TurnsEngineState = Partial<Pick<EngineState, (typeof READ_BY_TURNS)[number]>>;
