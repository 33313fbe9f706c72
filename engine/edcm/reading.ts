import { sliceWhole } from "@/engine/text/clip";
import type { Constraint } from "./constraints/constraint";
import { findConstraints } from "./constraints/find-constraints";
import { NEGATED } from "./text/cues";
import { type Heat, heatOf } from "./text/heat";
import { isForeign } from "./text/language";
import { type Allowance, type Prose, proseOf } from "./text/prose";
import { readWords, type Words } from "./text/words";

/** A `person` asks, and may set rules and goals. An `agent` answers. */
export type Role = "person" | "agent";

const READ: Record<Role, Allowance> = { person: { head: 500, tail: 250 }, agent: { head: 320, tail: 160 } };

/** Rules also stand in the middle of a long request. */
const READ_FOR_RULES: Allowance = { head: 1800, tail: 900 };

const LEAD_CHARS = 60;

/** All that one turn shows by itself. Each part is worked out when it is first asked for, and once. */
export class Reading {
  readonly prose: Prose;
  private readonly found = new Map<RegExp, RegExpExecArray | null>();
  private knownWords?: Words;
  private knownHeat?: Heat;
  private knownConstraints?: Constraint[];

  constructor(
    readonly text: string,
    readonly role: Role,
    /** The tools that the turn called. Unknown in a bare transcript. */
    readonly tools?: readonly string[],
  ) {
    this.prose = proseOf(text, READ[role], role === "person");
  }

  get words(): Words {
    this.knownWords ??= readWords(this.prose.text);
    return this.knownWords;
  }

  get terms(): Words["terms"] {
    return this.words.terms;
  }

  /** In words of prose. Of a long turn it is an estimate. */
  get length(): number {
    return Math.round(this.words.count * this.prose.scale);
  }

  get foreign(): boolean {
    return isForeign(this.words.language);
  }

  get heat(): Heat {
    this.knownHeat ??= heatOf(this.prose.text, this.words);
    return this.knownHeat;
  }

  get constraints(): Constraint[] {
    this.knownConstraints ??=
      this.role === "person"
        ? findConstraints(this.prose.isWhole ? this.prose : proseOf(this.text, READ_FOR_RULES, true))
        : [];
    return this.knownConstraints;
  }

  find(cue: RegExp): RegExpExecArray | null {
    const known = this.found.get(cue);
    if (known !== undefined) return known;
    const match = cue.exec(this.prose.text);
    this.found.set(cue, match);
    return match;
  }

  has(cue: RegExp): boolean {
    return this.find(cue) !== null;
  }

  /** The words of a cue that is there and is not negated. */
  wish(cue: RegExp): string | undefined {
    const match = this.find(cue);
    return match && !NEGATED.test(this.prose.text.slice(Math.max(0, match.index - 30), match.index))
      ? match[0]
      : undefined;
  }

  /** The text from the start of the sentence that holds a cue, or a place. */
  around(cue: RegExp | number): string {
    const at = typeof cue === "number" ? cue : (this.find(cue)?.index ?? 0);
    const from = Math.max(0, at - LEAD_CHARS);
    const lead = this.prose.text.slice(from, at);
    const start = /^.*(?:[.!?] |\n)/s.exec(lead)?.[0].length ?? (from > 0 ? lead.indexOf(" ") + 1 : 0);
    return sliceWhole(this.prose.withQuotes, from + start);
  }
}
