import { isPerson, ruleKeeper, type Said } from "@/engine/edcm/dialogue";
import type { DirectiveName, Thresholds } from "@/engine/edcm/directive";
import { measure, type Reached, reachedBy } from "@/engine/edcm/measure";
import { byMetric, METRIC_NAMES } from "@/engine/edcm/metric";
import { Reading } from "@/engine/edcm/reading";
import { type Passage, topPassages } from "./passages";
import { addStretch, type Stretch } from "./stretches";
import { emptyTally } from "./tally";

export interface ScanOptions {
  window: number;
  thresholds: Thresholds;
}

export interface ScannedMessage {
  role: "user" | "assistant";
  name?: string | null;
  text: string;
  /** Milliseconds since 1970. */
  at: number;
}

export interface Branch {
  conversationId: string;
  /** Of its messages, oldest first. */
  ids: readonly string[];
  /** How many turns make one stretch. */
  stretchTurns: number;
}

export interface BranchReading {
  stretches: Stretch[];
  passages: Passage[];
}

/** Measures a branch after each of its messages. It holds one window of them, however long the branch is. */
export class BranchScan {
  private readonly window: Said[] = [];
  private readonly withRules = ruleKeeper([]);
  private readonly stretches: Stretch[] = [];
  /** The highest point so far of each run that reaches up to the last turn. */
  private runs = new Map<DirectiveName, Passage>();
  private passages: Passage[] = [];
  private taken = 0;

  constructor(
    private readonly branch: Branch,
    private readonly options: ScanOptions,
  ) {}

  add({ role, name, text, at }: ScannedMessage): void {
    const turn = this.taken++;
    if (role === "assistant" && !text) return;
    const reading = new Reading(text, role === "user" ? "person" : "agent");
    const said = this.withRules({ turn, actor: name || role, reading });
    if (this.window.push(said) > this.options.window) this.window.shift();

    const findings = byMetric((metric) => measure(metric, this.window));
    const calledFor = reachedBy(findings, this.options.thresholds).filter(({ held }) => !held);
    const tally = { ...emptyTally(), turns: 1, foreign: Number(reading.foreign) };
    for (const metric of METRIC_NAMES) {
      const { applicable, value } = findings[metric];
      if (applicable) tally.metrics[metric] = { turns: 1, sum: value, peak: value };
    }
    // In a chat, a directive is given only when there is a message to answer.
    if (isPerson(said)) for (const { directive } of calledFor) tally.fired[directive] = 1;
    tally.flagged = calledFor.filter(({ directive }) => !this.runs.has(directive)).length;
    this.followRuns(calledFor, turn, at);

    const [last, stretch] = [this.stretches.at(-1), { from: at, to: at, tally }];
    if (last && last.tally.turns < this.branch.stretchTurns) addStretch(last, stretch);
    else this.stretches.push(stretch);
  }

  end(): BranchReading {
    return { stretches: this.stretches, passages: topPassages([...this.passages, ...this.runs.values()]) };
  }

  private followRuns(calledFor: readonly Reached[], turn: number, at: number): void {
    const before = this.runs;
    this.runs = new Map(
      calledFor.map((reached) => {
        const highest = before.get(reached.directive);
        before.delete(reached.directive);
        const stands = highest && highest.value >= reached.value;
        return [reached.directive, stands ? highest : this.passageOf(reached, turn, at)];
      }),
    );
    if (before.size > 0) this.passages = topPassages([...this.passages, ...before.values()]);
  }

  private passageOf({ directive, value, evidence }: Reached, turn: number, at: number): Passage {
    const { conversationId, ids } = this.branch;
    return {
      ...{ conversationId, messageId: ids[turn] ?? "", at, directive, value },
      evidence: evidence.map(({ turn: cited, actor, words, why }) => ({
        ...{ messageId: ids[cited ?? turn] ?? "", actor: actor ?? "user", words, why },
      })),
    };
  }
}
