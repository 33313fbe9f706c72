import { LRUCache } from "lru-cache";
import type { Brief } from "@/engine/context/brief";
import { guidanceOf } from "@/engine/guidance/guidance";
import { PLAIN_PHRASE } from "@/engine/pins/phrases";
import { type Entry, isToolPart, textOf } from "@/engine/turn/entry";
import { type Constraint, withConstraints } from "./constraints/constraint";
import { standingConstraints } from "./constraints/standing-rules";
import { isAgent, type Said, withRules } from "./dialogue";
import { Reading } from "./reading";

const MOST_CARRIED_RULES = 12;

/** Stored entries never change, so each is read once and not in every turn. */
const readings = new WeakMap<Entry, Reading>();
const standing = new LRUCache<string, Constraint[]>({
  maxSize: 1_000_000,
  sizeCalculation: (_rules, text) => text.length + 500,
  memoMethod: standingConstraints,
});

function readingOf(entry: Entry): Reading {
  const known = readings.get(entry);
  if (known) return known;
  const text = textOf(entry.parts);
  const reading =
    entry.role === "user"
      ? new Reading(text, "person")
      : new Reading(
          text,
          "agent",
          entry.parts.filter(isToolPart).map(({ name }) => name),
        );
  readings.set(entry, reading);
  return reading;
}

export const recordOf = (entry: Entry | undefined) =>
  entry?.role === "assistant" ? guidanceOf(entry.parts)?.edcm : undefined;

function briefRules({ instructions, project, clientInstructions, pins }: Brief): readonly Constraint[] {
  const rulesOf = (text = "") => (text ? standing.memo(text) : []);
  const instructed = [instructions, project?.instructions, clientInstructions].map(rulesOf);
  return [...instructed, ...pins.map(rulesOf)].reduce<readonly Constraint[]>(withConstraints, []);
}

/** "From now on" pins a rule. Once the user has unpinned it, its message must not bring it back. */
const wasUnpinned = ({ words, turn }: Constraint, pins: readonly string[]) =>
  turn !== undefined &&
  PLAIN_PHRASE.test(words) &&
  !pins.some((pin) => pin.replace(/\s+/g, " ").replace(/[‘’]/g, "'").includes(words.slice(0, -1)));

/** The last turns of a branch, and the lasting rules that its messages have set. */
export function chatWindow(history: readonly Entry[], brief: Brief, size: number) {
  const start = Math.max(0, history.length - size);
  // A history stays in memory for longer than its early turns are measured.
  for (const entry of history.slice(Math.max(0, start - size), start)) readings.delete(entry);
  const turns = history.slice(start).flatMap((entry, at) => {
    const reading = readingOf(entry);
    const isSilent = entry.role === "assistant" && !reading.text && !reading.tools?.length;
    return isSilent ? [] : { turn: start + at, actor: entry.role, reading, rules: [] };
  });

  // The last answer carries the rules up to its own request, which is read again for what it asked just that once.
  const answerAt = turns.findLastIndex(isAgent);
  const holder = history.findLast((entry, at) => at <= (turns[answerAt]?.turn ?? at) && recordOf(entry));
  const carried = recordOf(holder)?.rules ?? [];
  const isCurrent = holder !== undefined && holder === history[turns[answerAt]?.turn ?? -1];
  const from = isCurrent ? Math.max(0, answerAt - 1) : 0;

  const holds = (rule: Constraint) => !wasUnpinned(rule, brief.pins);
  const fresh = turns.slice(from);
  const ruled = withRules(fresh, withConstraints(briefRules(brief), carried));
  const window: Said[] = [
    ...turns.slice(0, from),
    ...ruled.map((said) => ({ ...said, rules: said.rules.filter(holds) })),
  ];
  const lasting = fresh.map(({ turn, actor, reading }) =>
    reading.constraints.flatMap(({ once, ...rule }) => (once ? [] : { ...rule, turn, actor })),
  );
  return {
    window,
    rules: lasting.reduce<readonly Constraint[]>(withConstraints, carried).slice(-MOST_CARRIED_RULES),
  };
}
