import { expect, it } from "vitest";
import { createChunkEncoder } from "@/engine/turn/chunk-encoder";
import { toChatMessage } from "@/engine/turn/to-chat-message";
import { addPart } from "@/engine/turn/turn";
import { applyEvent } from "@/engine/turn/turn-event";
import { withAfterGenerate } from "./after-generate";

it("replaced words take their reasoning out of sight, also after Stop, and the round's calls stay", async () => {
  const parts = [];
  const chunks = [];
  const encoder = createChunkEncoder("turn");
  const emit = (event) => {
    applyEvent(parts, event);
    chunks.push(...encoder.encode(event));
  };
  const turn = {
    signal: AbortSignal.abort(),
    journal: { parts, emit, record() {}, async commit() {} },
    hooks: {
      list: async () => [{ name: "Mask", points: ["after_generate"], tools: [] }],
      async deliver(_hook, _delivery, signal) {
        signal?.throwIfAborted();
        return '{"action":"amend","text":"Hidden."}';
      },
    },
  };
  await withAfterGenerate(turn, async (journal) => {
    addPart({ journal }, { type: "round", state: "open" });
    addPart({ journal }, { type: "reasoning", text: "Say swordfish.", providerMetadata: { signed: {} } });
    addPart({ journal }, { type: "text", text: "swordfish", providerMetadata: { signed: {} } });
    addPart({ journal }, { type: "tool", callId: "call", state: "proposed", input: {} });
    journal.emit({ type: "put", at: 0, part: { type: "round", state: "stopped" } });
  });

  expect(parts.map(({ type }) => type)).toEqual(["round", "reasoning", "text", "tool", "notice"]);
  expect(parts.slice(0, 2)).toMatchObject([{ state: "stopped" }, { providerMetadata: { signed: {} } }]);
  expect(parts[2]).toEqual({ type: "text", text: "Hidden." });
  expect(JSON.stringify([chunks, toChatMessage({ role: "assistant", parts })])).not.toContain("swordfish");
});
