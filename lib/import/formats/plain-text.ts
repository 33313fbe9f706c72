import { buildTree } from "@/engine/import/build-tree";
import type { ReadConversation } from "@/engine/import/conversation";
import { speechOf, timeOf } from "./fields";
import { type SpokenNode, sideOf, withSides } from "./speakers";

const NAME = String.raw`\p{L}[\p{L}\p{M}\p{N}_.'’-]{0,29}(?: [\p{L}\p{N}][\p{L}\p{M}\p{N}_.'’-]{0,19}){0,2}?`;
/** `Ann: …`, `**Ann:** …`, `[10:02] Ann: …` and `You said:`. */
const LABEL = new RegExp(
  String.raw`^(?:\[([^\]]{1,40})\] ?)?(?:#{1,6} )?(?:\*\*)?(${NAME})(?: said)?(?:\*\*)? ?(?::(?:\*\*)?(?:\s+|$)|：\s*)`,
  "u",
);
/** `## User`. Any heading has this shape, so only a side's own label counts. */
const HEADING = /^(?:#{1,6} |\*\*)(\w+)(?:\*\*)?\s*$/;
const FENCE = /^ {0,3}(?:```|~~~)/;

interface Label {
  line: number;
  speaker: string;
  /** How much of its line it takes. */
  length: number;
  at?: number;
}

function findLabels(lines: readonly string[]): Label[] {
  const labels: Label[] = [];
  let inCode = false;
  for (const [line, text] of lines.entries()) {
    if (FENCE.test(text)) inCode = !inCode;
    if (inCode) continue;
    const heading = HEADING.exec(text)?.[1] ?? "";
    const [whole, time, speaker] = LABEL.exec(text) ?? [];
    if (sideOf(heading)) labels.push({ line, speaker: heading, length: text.length });
    else if (whole && speaker) labels.push({ line, speaker, length: whole.length, at: timeOf(time) });
  }
  return labels;
}

/** `Note:` has the shape of a label too. So sides are preferred to names, and a name must open the text or recur. */
function speakersAmong(labels: Label[], firstLine: number): Label[] {
  const isShort = ({ speaker }: Label) => /^(?:q|a|question|answer|prompt|response)$/i.test(speaker);
  const sided = labels.filter(({ speaker }) => sideOf(speaker));
  for (const candidates of [sided.filter((label) => !isShort(label)), sided]) {
    const sides = new Set(candidates.map(({ speaker }) => sideOf(speaker)));
    if (sides.has("user") && sides.has("assistant")) return candidates;
  }
  const counts = new Map<string, number>();
  for (const { speaker } of labels) counts.set(speaker, (counts.get(speaker) ?? 0) + 1);
  const isBrief = labels[0]?.line === firstLine && labels.length <= 4;
  const named = labels.filter(({ speaker }) => isBrief || sideOf(speaker) || counts.get(speaker) !== 1);
  const [first] = named;
  const isDialogue = named.some(({ speaker }) => speaker !== first?.speaker);
  return isDialogue || (first?.line === firstLine && sideOf(first.speaker)) ? named : [];
}

/** A transcript with a label before each speech. Without labels, the whole text is one message of the user's. */
export function readPlainText(text: string): { conversation: ReadConversation; labelled: boolean } {
  const lines = (text.endsWith("\x1a") ? text.slice(0, -1) : text).split(/\r\n|[\r\n]/);
  const labels = speakersAmong(
    findLabels(lines),
    lines.findIndex((line) => line.trim()),
  );
  const preface = lines.slice(0, labels[0]?.line).join("\n").trim();
  const title = labels.length > 0 ? /^(?:#+ )?(.{1,120})$/.exec(preface)?.[1] : undefined;
  const opening: SpokenNode = { key: "-1", speech: speechOf("user", title ? [] : [preface], {}) };
  const nodes = labels.map(({ line, speaker, length, at }, index): SpokenNode => {
    const said = lines.slice(line, labels[index + 1]?.line).join("\n");
    const side = sideOf(speaker);
    return {
      key: String(index),
      parentKey: String(index - 1),
      speaker: side ? undefined : speaker,
      speech: speechOf(side ?? "user", [said.slice(length).trim()], { at }),
    };
  });
  const conversation = { format: "text" as const, title, ...buildTree([opening, ...withSides(nodes)]) };
  return { conversation, labelled: labels.length > 0 };
}
