import { findingsFor, wordsOf } from "@/engine/brain/findings";
import { type StagePart, stands } from "@/engine/brain/parts";
import { requestOf } from "@/engine/guidance/at-hand";
import { summarizeCall } from "@/engine/tools/screen-call";
import { isToolPart, type ToolPart } from "@/engine/turn/entry";
import { addPart, giveNotice, type Turn } from "@/engine/turn/turn";
import { asQuery, readPicks, readQueries, wantsNothing } from "./read-reply";
import { RESEARCH_LIMITS } from "./sources";

function propose<Context>(turn: Turn<Context>, name: string, input: object): void {
  const json = JSON.stringify(input);
  const made = turn.journal.parts.filter(isToolPart);
  if (made.some((call) => call.name === name && JSON.stringify(call.input) === json)) return;
  const callId = `call_${turn.newId()}`;
  const call: ToolPart = { type: "tool", callId, name, input, summary: name, state: "proposed" };
  addPart(turn, { ...call, summary: summarizeCall(call, turn.tools) });
}

const standIn = <Context>(turn: Turn<Context>, text: string) =>
  giveNotice(turn, { level: "hmmm", code: "research_fallback", text });

function search<Context>(turn: Turn<Context>, stage: StagePart, reply: string): void {
  const queries = wantsNothing(reply) ? [] : readQueries(turn.redact(reply));
  const isFirst = findingsFor(stage, turn.journal.parts).searched.length === 0;
  const request = asQuery(requestOf(turn.history));
  if (queries.length === 0 && isFirst && request) {
    standIn(turn, "No searches were planned, so a0p searched for your message itself.");
    queries.push(request);
  }
  for (const query of queries) propose(turn, "web_search", { query });
}

function read<Context>(turn: Turn<Context>, stage: StagePart, reply: string): void {
  if (wantsNothing(reply)) return;
  const { hits } = findingsFor(stage, turn.journal.parts);
  const picked = readPicks(reply, hits.length).flatMap((number) => hits[number - 1] ?? []);
  if (picked.length === 0) standIn(turn, "No search result was chosen, so a0p read the first ones.");
  for (const { url } of picked.length > 0 ? picked : hits.slice(0, RESEARCH_LIMITS.pages))
    propose(turn, "fetch_url", { url });
}

/** Turns a plan or a choice of pages into calls, which the loop takes through the tool door like any others. */
export function proposeCalls<Context>(turn: Turn<Context>, stage: StagePart): void {
  const reply = stands(stage) ? wordsOf(stage) : "";
  if (stage.role === "plan") search(turn, stage, reply);
  if (stage.role === "read") read(turn, stage, reply);
}
