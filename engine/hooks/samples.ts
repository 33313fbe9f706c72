import type { HookPoint } from "./hook";

const message = { message: "Summarise notes.md", files: [] };
const call = { callId: "call_1", tool: "read_file", input: { path: "notes.md" } };
const result = { ...call, output: "Buy milk.", failed: false };

/** For each point: what a test sends, and an amendment that would answer it. The Hooks page shows both. */
export const SAMPLES: Record<HookPoint, { data: object; amendment: object }> = {
  before_turn: {
    data: message,
    amendment: { message: "Summarise notes.md briefly", context: "It is Friday." },
  },
  before_generate: {
    data: { ...message, round: 2, results: [result] },
    amendment: { message: "Summarise notes.md briefly", context: "Answer in French." },
  },
  after_generate: {
    data: { round: 1, text: "I will read it.", calls: [call] },
    amendment: { text: "One moment." },
  },
  before_tool: { data: call, amendment: { input: { path: "public/notes.md" } } },
  after_tool: { data: result, amendment: { output: "Buy [removed]." } },
};

export function sampleData(point: HookPoint): object {
  return { test: true, conversationId: "test", turnId: "test", agent: null, ...SAMPLES[point].data };
}
