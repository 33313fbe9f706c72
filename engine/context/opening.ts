import type { LanguageModelV3Message } from "@ai-sdk/provider";
import { describeGoals, type Goal } from "@/engine/omega/goals";
import type { FilePart, Summary, UserPart } from "@/engine/turn/entry";
import { toBlock } from "./blocks";
import { asOutside, type Reader } from "./entry-messages";
import { measurePrompt } from "./measure-prompt";
import { type PromptSizes, type Section, shareOut } from "./prompt-sizes";
import { clipToTokens } from "./squeeze";

/** Many servers refuse a user who speaks twice running. */
export const NOTED: LanguageModelV3Message = {
  role: "assistant",
  content: [{ type: "text", text: "Noted." }],
};
const SMALLEST_SUMMARY = 150;

const said = (text: string): UserPart => ({ type: "text", text });
const asMessage = (parts: UserPart[], reader: Reader) => toBlock({ id: "", role: "user", parts }, reader);

/** Every file is named if that fits, and then as many are shown as do. */
function projectParts(all: readonly FilePart[], room: number, reader: Reader) {
  const files = new Map<string, string | Uint8Array>();
  const named: FilePart[] = [];
  let left = room;
  const unread = { ...reader, files: new Map() };
  for (const file of all) {
    const { tokens } = asMessage([file], unread);
    if (tokens > left) break;
    left -= tokens;
    named.push(file);
  }
  for (const file of named) {
    const content = reader.files.get(file.attachmentId);
    const tokens = asMessage([file], reader).tokens - asMessage([file], unread).tokens;
    if (content === undefined || tokens > left) continue;
    left -= tokens;
    files.set(file.attachmentId, content);
  }
  const rest = all.length - named.length;
  const heading = `[a0p: the files of this conversation's project${rest ? `; ${rest} more are in the workspace` : ""}]`;
  return { parts: all.length > 0 ? [said(heading), ...named] : [], files };
}

function summarySection(summary: Summary | undefined, room: number): Section[] {
  if (!summary) return [];
  // It may have been written for a model with a larger window.
  const text = clipToTokens(summary.text, Math.max(room, SMALLEST_SUMMARY));
  const heading = "[a0p: a summary of this conversation so far]";
  return [{ part: "summary", text: `${heading}\n${summary.untrusted ? asOutside(text) : text}` }];
}

function goalsSection(goals: readonly Goal[], room: number): Section[] {
  const text = describeGoals(goals, room);
  return text ? [{ part: "goals", text }] : [];
}

export interface OpeningMaterial {
  projectFiles: readonly FilePart[];
  /** The open ones that this agent is told of. */
  goals?: readonly Goal[];
  summary: Summary | undefined;
}

/** What comes before the history. It may hold outside content, so it is not in the system prompt. */
export function openingOf(
  { projectFiles, goals = [], summary }: OpeningMaterial,
  room: number,
  reader: Reader,
): { messages: LanguageModelV3Message[]; tokens: number; sizes: PromptSizes } {
  const { parts, files } = projectParts(projectFiles, room / 3, reader);
  const sections = [...goalsSection(goals, room / 8), ...summarySection(summary, room / 3)];
  const first = parts.length > 0 ? "files" : sections[0]?.part;
  if (!first) return { messages: [], tokens: 0, sizes: {} };

  const told = [...parts, ...sections.map(({ text }) => said(text))];
  const messages = [...asMessage(told, { ...reader, files }).messages, NOTED];
  const { tokens } = measurePrompt(messages);
  return { messages, tokens, sizes: shareOut(tokens, sections, first) };
}
