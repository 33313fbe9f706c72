import { WINDOW } from "@/engine/edcm/directive";
import { guide } from "@/engine/guidance/guide";
import { seededRandom } from "@/engine/random";
import { resolveSettings } from "@/engine/settings/registry";
import type { TurnView } from "@/engine/turn/draft-round";
import type { Entry } from "@/engine/turn/entry";
import { systemClock } from "@/lib/runtime/system-clock";
import type { Row } from "./accuracy";

const RUNS = 1000;
const WARM_UP = 300;
const SENTENCES = [
  "The import job reads each invoice twice, so the monthly totals are higher than they should be.",
  "Can you check whether the cache is cleared before the second pass?",
  "I would add an index on the customer column, because the planner scans the whole table.",
  'The setting is called "batch size", and its default is `500`.',
  "If that does not help, we could move the report to a replica and run it at night.",
  "Which of these options is the safest for a shop with 40,000 orders?",
  "Backups are copied to another region every six hours.\n\n",
];

const random = seededRandom("edcm");

function prose(length: number): string {
  let text = "";
  while (text.length < length) text += `${SENTENCES[Math.floor(random() * SENTENCES.length)]} `;
  return text.slice(0, length);
}

const message = (text: string): Entry => ({ id: "message", role: "user", parts: [{ type: "text", text }] });

function viewOf(history: Entry[]): TurnView<unknown> {
  return {
    id: "turn",
    conversationId: "conversation",
    history,
    summarised: { latest: undefined },
    brief: { instructions: "Keep answers under 200 words. No emoji.", clientInstructions: "", pins: [] },
    cause: "chat",
    settings: SETTINGS,
    engineState: {},
    models: [],
    askedSlot: null,
    budget: () => {
      throw new Error("With no model to choose, the budget is not read.");
    },
    tools: [],
    clock: systemClock,
    journal: { parts: [] },
  };
}
const SETTINGS = resolveSettings({});

/** A full window, with a goal and rules so that all six metrics have work to do. */
function conversation(asked: number, answered: number): Entry[] {
  const history: Entry[] = [];
  while (history.length < WINDOW.default) {
    history.push(
      message(history.length === 2 ? `Our goal is to fix the invoice import. ${prose(asked)}` : prose(asked)),
    );
    const parts = [guide(viewOf(history)), { type: "text" as const, text: prose(answered) }];
    history.push({ id: "answer", role: "assistant", parts, outcome: "done" });
  }
  return [...history, message(prose(asked))];
}

/** The last `unread` entries are new objects in each run, as they are when they come from the database. */
function time(name: string, history: Entry[], unread: number): Row {
  const times = Array.from({ length: WARM_UP + RUNS }, () => {
    const view = viewOf(history.map((entry, at) => (at < history.length - unread ? entry : { ...entry })));
    const start = performance.now();
    guide(view);
    return performance.now() - start;
  });
  const sorted = times.slice(WARM_UP).sort((a, b) => a - b);
  // The p99 is mostly a pause of the garbage collector or the scheduler, so it is shown and not judged.
  const [median = 0, p99 = 0] = [sorted[RUNS / 2], sorted[RUNS * 0.99]];
  return [
    `Guidance, ${name}`,
    `median ${median.toFixed(2)} ms, p99 ${p99.toFixed(2)} ms`,
    "median ≤ 2 ms",
    median <= 2,
  ];
}

export function speedRows(): Row[] {
  const [usual, huge] = [conversation(200, 2000), conversation(200_000, 30_000)];
  return [
    time("a full window, warm", usual, 3),
    time("a full window, cold", usual, Infinity),
    time("a first message of 200,000 characters", [message(prose(200_000))], 1),
    time("a full window of such messages, warm", huge, 3),
    time("a full window of such messages, cold", huge, Infinity),
  ];
}
