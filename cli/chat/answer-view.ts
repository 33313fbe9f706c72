import { formatCost } from "@/components/chat/messages/format-cost";
import { VERDICT_WORDS } from "@/components/chat/messages/verdict-words";
import { STAGE_ROLES } from "@/engine/brain/preset";
import type { AgentStep, AnswerMetadata } from "@/engine/turn/chat-message";
import type { ChatChunk } from "@/engine/turn/chunk-encoder";
import type { Screen } from "./screen";

/** Prints one answer. Every connection tells the answer from its start, so it prints only what is new. */
export function createAnswerView(screen: Screen) {
  const shown = new Set<string>();
  const titles = new Map<string, string>();
  /** The answer's blocks of text as they stand on the screen. */
  const printed: string[] = [];
  let block = -1;
  let heard = "";

  function once(key: string, show: () => void): void {
    if (!shown.has(key)) show();
    shown.add(key);
  }

  function text(delta: string): void {
    const before = printed[block];
    const known = before?.slice(heard.length) ?? "";
    heard += delta;
    if (known.startsWith(delta)) return;
    if (delta.startsWith(known)) {
      if (before === undefined && block > 0) screen.paragraph();
      screen.answer(delta.slice(known.length));
    } else {
      screen.line("hmmm: The server lost the last part of this answer, and writes it again.", "warning");
      screen.paragraph();
      screen.answer(heard);
    }
    printed.splice(block, printed.length, heard);
  }

  const toolLine = (id: string, state: string) =>
    once(`${id} ${state}`, () => screen.line(`· ${titles.get(id)}${state}`, "quiet"));

  function agentLine(step: AgentStep): void {
    if (step.type !== "dynamic-tool" || step.state === "input-streaming") return;
    once(`${step.toolCallId} `, () => screen.line(`· · ${step.title || step.toolName}`, "quiet"));
  }

  return {
    show(chunk: ChatChunk): void {
      if (chunk.type === "start") block = -1;
      else if (chunk.type === "text-start") [block, heard] = [block + 1, ""];
      else if (chunk.type === "text-delta") text(chunk.delta);
      else if (chunk.type === "tool-input-available") {
        titles.set(chunk.toolCallId, chunk.title || chunk.toolName);
        toolLine(chunk.toolCallId, "");
      } else if (chunk.type === "tool-output-error")
        toolLine(chunk.toolCallId, chunk.toolMetadata?.skipped ? ": not run" : ": failed");
      else if (chunk.type === "tool-output-denied") toolLine(chunk.toolCallId, ": denied");
      else if (chunk.type === "data-agent-step") agentLine(chunk.data.step);
      else if (chunk.type === "data-stage") {
        const { role, name } = chunk.data;
        once(`${chunk.id}`, () => screen.line(`· ${STAGE_ROLES[role].name} by ${name}`, "quiet"));
      } else if (chunk.type === "data-verdict")
        once("verdict", () => screen.line(`· ${VERDICT_WORDS[chunk.data.decision]}`, "quiet"));
      else if (chunk.type === "data-notice") {
        const { level, text } = chunk.data;
        once(text, () => screen.line(`${level}: ${text}`, level === "error" ? "error" : "warning"));
      }
    },

    end(metadata: AnswerMetadata): void {
      screen.endLine();
      const { model, outcome, inputTokens = 0, outputTokens = 0 } = metadata;
      const ending =
        outcome === "continue" ? 'it reached a limit: say "continue"' : outcome === "stopped" && "stopped";
      const facts = [
        model,
        `${(inputTokens + outputTokens).toLocaleString("en")} tokens`,
        formatCost(metadata),
        ending,
      ];
      screen.line(facts.filter(Boolean).join(" · "), "quiet");
    },
  };
}

export type AnswerView = ReturnType<typeof createAnswerView>;
