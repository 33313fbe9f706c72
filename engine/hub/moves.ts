import { seededRandom } from "@/engine/random";
import type { LineUp } from "./line-up";
import { membersOf } from "./members";
import { ACTION_WORDS, DEFAULT_ROUNDS, type PatternId, REACTION_WORDS } from "./patterns";
import type { Plan as WholePlan } from "./plan";
import type { HubCall } from "./views";

type Plan = Pick<WholePlan, "lineUp" | "seed">;

/** An answer that came whole. A failed call never becomes one, so no model can be given its error. */
export interface Said {
  call: HubCall;
  text: string;
  tokens: number;
}

/** One call of a pattern. */
export interface Move {
  call: HubCall;
  /** What it is given of all that was said. Undefined if what it is to work on never came: it is then not made. */
  reads(said: readonly Said[]): readonly Said[] | undefined;
  /** What it is asked to do, beyond answering the task. */
  asks(read: readonly Said[]): string | undefined;
  /** How long it is asked to be. */
  words?: number;
}

/** The moves of one stage are made side by side, and a stage begins when the one before has ended. */
type Stages = Move[][];

type Place = Pick<HubCall, "slotIdx" | "roundNum"> &
  Partial<Pick<HubCall, "role" | "stepNum" | "initiative">>;

const SYNTHESIS_STEP = -1;

function callAt(plan: Plan, place: Place): HubCall {
  const { slotIdx, roundNum, role = "player", stepNum = slotIdx, initiative = 0 } = place;
  const id = [`r${roundNum}`, role, slotIdx, ...(role === "reaction" ? ["to", stepNum] : [])].join("-");
  const model = membersOf(plan.lineUp)[slotIdx]?.slot ?? "";
  return { id, model, slotIdx, role, roundNum, stepNum, initiative };
}

const playersOf = ({ lineUp }: Plan) => lineUp.slots.map((_, slotIdx) => slotIdx);
const roundsOf = ({ lineUp }: Plan) => Array.from({ length: lineUp.rounds ?? DEFAULT_ROUNDS }, (_, at) => at);
const inRound = (said: readonly Said[], round: number) => said.filter(({ call }) => call.roundNum === round);
const unlessEmpty = (said: readonly Said[]) => (said.length > 0 ? said : undefined);
/** With nothing to read, the task alone is asked. */
const onceRead = (request: string) => (read: readonly Said[]) => (read.length > 0 ? request : undefined);

const hostCall = (plan: Plan, role: HubCall["role"], roundNum: number) =>
  callAt(plan, { slotIdx: plan.lineUp.slots.length, role, roundNum, stepNum: SYNTHESIS_STEP });

const everyone = (plan: Plan, place: Omit<Place, "slotIdx">, move: Omit<Move, "call">): Move[] =>
  playersOf(plan).map((slotIdx) => ({ call: callAt(plan, { ...place, slotIdx }), ...move }));

const fanOut = (plan: Plan): Stages => [
  everyone(plan, { roundNum: 0 }, { reads: () => [], asks: () => undefined }),
];

const daisyChain = (plan: Plan): Stages =>
  everyone(
    plan,
    { roundNum: 0 },
    {
      reads: (said) => said.slice(-1),
      asks: onceRead(
        "Build on that answer: keep what is right, mend what is wrong, and give the whole anew.",
      ),
    },
  ).map((move) => [move]);

const roomAll = (plan: Plan): Stages =>
  roundsOf(plan).map((roundNum) =>
    everyone(
      plan,
      { roundNum },
      {
        reads: (said) => said,
        asks: onceRead("Answer again. Take up the others' best points, and say where you disagree and why."),
      },
    ),
  );

/** The last synthesis, and any answers since that no synthesis covers. */
const sinceSynthesis = (said: readonly Said[]) =>
  said.slice(
    Math.max(
      0,
      said.findLastIndex(({ call }) => call.role === "synthesizer"),
    ),
  );

const roomSynthesized = (plan: Plan): Stages =>
  roundsOf(plan).flatMap((roundNum) => [
    everyone(
      plan,
      { roundNum },
      {
        reads: sinceSynthesis,
        asks: onceRead("That is where the discussion stands. Answer again: correct it, or take it further."),
      },
    ),
    [
      {
        call: hostCall(plan, "synthesizer", roundNum),
        reads: (said) => unlessEmpty(inRound(said, roundNum)),
        asks: () => "Merge these answers into one. Keep the best of each, and say where they disagree.",
      },
    ],
  ]);

const council = (plan: Plan): Stages => [
  ...fanOut(plan),
  everyone(
    plan,
    { roundNum: 1, role: "council", stepNum: SYNTHESIS_STEP },
    {
      reads: unlessEmpty,
      asks: () => "Weigh all these answers, and give your own final one. Say where they disagree.",
    },
  ),
];

/** Highest roll first. A tie keeps the order of the slots. */
function turnOrder(plan: Plan, roundNum: number) {
  const random = seededRandom(`${plan.seed}:${roundNum}`);
  const roll = () => (plan.lineUp.useInitiative === false ? 0 : 1 + Math.floor(random() * 20));
  return playersOf(plan)
    .map((slotIdx) => ({ slotIdx, initiative: roll() }))
    .sort((a, b) => b.initiative - a.initiative);
}

function playRound(plan: Plan, roundNum: number): Stages {
  const order = turnOrder(plan, roundNum);
  const words = plan.lineUp.actionWordLimit ?? ACTION_WORDS;
  const turns = order.flatMap((player, stepNum): Stages => {
    const action: Move = {
      call: callAt(plan, { ...player, roundNum, stepNum }),
      reads: (said) => said,
      asks: () => `It is your turn. In character, say what you do, in at most ${words} words.`,
      words,
    };
    const others = plan.lineUp.allowReactions ? order.filter((other) => other !== player) : [];
    const reactions = others.map(
      (other): Move => ({
        call: callAt(plan, { ...other, role: "reaction", roundNum, stepNum }),
        reads: (said) => (said.at(-1)?.call.id === action.call.id ? said : undefined),
        asks: () => `In character, react to the last action, in at most ${REACTION_WORDS} words.`,
        words: REACTION_WORDS,
      }),
    );
    return reactions.length > 0 ? [[action], reactions] : [[action]];
  });
  const narration: Move = {
    call: hostCall(plan, "dm", roundNum),
    reads: (said) => unlessEmpty(inRound(said, roundNum)) && said,
    asks: () => "You are the game master. Tell what comes of this round's actions, and set the next scene.",
  };
  return [...turns, [narration]];
}

const STAGES: Record<PatternId, (plan: Plan) => Stages> = {
  fan_out: fanOut,
  daisy_chain: daisyChain,
  room_all: roomAll,
  room_synthesized: roomSynthesized,
  council,
  roleplay: (plan) => roundsOf(plan).flatMap((roundNum) => playRound(plan, roundNum)),
};

export const stagesOf = (plan: Plan): Stages => STAGES[plan.lineUp.pattern](plan);

export const callsOf = (plan: Plan): HubCall[] =>
  stagesOf(plan).flatMap((stage) => stage.map(({ call }) => call));

export const countStages = (lineUp: LineUp) => stagesOf({ lineUp, seed: "" }).length;

export const mostAtOnce = (lineUp: LineUp) =>
  Math.max(...stagesOf({ lineUp, seed: "" }).map(({ length }) => length));
