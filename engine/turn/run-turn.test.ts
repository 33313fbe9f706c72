import { setMaxListeners } from "node:events";
import { readUIMessageStream } from "ai";
import fc from "fast-check";
import { expect, it } from "vitest";
import { z } from "zod";
import { resolveSettings } from "@/engine/settings/registry";
import { createChunkEncoder } from "./chunk-encoder";
import { isSettled, isToolPart, textOf } from "./entry";
import { recover } from "./recover";
import { runTurn } from "./run-turn";
import { toChatMessage } from "./to-chat-message";
import { applyEvent, compactEvents, foldEvents, snapshotEvents } from "./turn-event";

class Crash extends Error {}

/** A model that makes the planned calls, a round at a time, and checks that every prompt pairs them. */
function plannedModel(plan, step) {
  const usage = { inputTokens: { total: 10 }, outputTokens: { total: 5 } };
  async function* answer(round) {
    for (const delta of [`Round ${round} `, "\ud83d", "\ude00."]) {
      await step();
      yield { type: "text-delta", id: "0", delta };
    }
    for (const [place, toolName] of (plan[round] ?? []).entries()) {
      await step();
      yield { type: "tool-input-start", id: String(place), toolName };
      yield {
        type: "tool-call",
        toolCallId: String(place),
        toolName,
        input: `{"label":"${round}.${place}"}`,
      };
    }
    yield { type: "finish", usage, finishReason: { unified: "stop", raw: "stop" } };
  }
  return {
    slot: "a",
    provider: "test",
    id: "planned",
    contextWindow: 100_000,
    costOf: () => 1,
    async stream({ prompt }) {
      const ids = (type) =>
        prompt.flatMap(({ content }) =>
          [...content].filter((part) => part.type === type).map((part) => part.toolCallId),
        );
      expect(ids("tool-result")).toEqual(ids("tool-call"));
      return answer(prompt.filter(({ role }) => role === "tool").length);
    },
  };
}

/** Runs a turn to its end. At each step `fate` says whether a batch is flushed, the process dies, or Stop is pressed. */
async function live(plan, fate) {
  const stored = [];
  const ran = [];
  const decisions = [];
  const stop = new AbortController();
  // A run that has died leaves its listeners behind.
  setMaxListeners(100, stop.signal);
  let ids = 0;

  for (;;) {
    const parts = foldEvents(stored);
    let pending = [];
    let dead = false;
    let die;
    const death = new Promise((_, reject) => {
      die = reject;
    });
    const flush = () => {
      stored.push(...compactEvents(pending));
      pending = [];
    };
    const step = () => {
      const next = dead ? "crash" : fate.shift();
      if (next === "flush") flush();
      if (next === "stop") stop.abort();
      if (next !== "crash") return undefined;
      dead = true;
      die(new Crash());
      return new Promise(() => {});
    };
    const tool = (name, effect, reach) => ({
      name,
      effect,
      reach,
      input: z.object({ label: z.string() }),
      summarize: () => name,
      async run({ label }) {
        await step();
        ran.push(`${name} ${label}`);
        await step();
        return { text: "ok" };
      },
    });
    const heard = [];
    const turn = {
      id: "turn",
      history: [{ id: "question", role: "user", parts: [{ type: "text", text: "Go." }] }],
      brief: { pins: [] },
      settings: resolveSettings({}),
      summarised: {},
      cause: "chat",
      budget: () => [],
      ledger: { reserve: async (claim) => ({ hold: claim }), settle() {} },
      models: [plannedModel(plan, step)],
      askedSlot: null,
      tools: [
        tool("read", "read"),
        tool("write", "write"),
        tool("send", "write", () => ({ hosts: ["example.com"] })),
      ],
      signal: stop.signal,
      clock: { today: () => "2026-01-01", now: () => 0, after: () => () => {} },
      redact: (text) => text,
      isSteered: () => false,
      newId: () => `id${ids++}`,
      toolContext: () => ({}),
      readPolicy: async () => ({ settings: resolveSettings({}), rules: [], decisions }),
      journal: {
        parts,
        emit(event) {
          applyEvent(parts, event);
          pending.push(event);
          heard.push(event);
        },
        record({ kind, request, tool, input }) {
          if (kind === "approval") decisions.push({ id: request.id, tool, input, status: "approved" });
        },
        async commit() {
          await step();
          flush();
          await step();
        },
      },
    };

    recover(turn);
    heard.splice(0, heard.length, ...snapshotEvents(parts));
    const end = await Promise.race([runTurn(turn), death]).catch((error) => {
      if (!(error instanceof Crash)) throw error;
    });
    if (end) flush();
    if (end && end !== "waiting") return { end, parts, stored, ran, heard };
  }
}

async function asClientHears(events, end) {
  const encoder = createChunkEncoder("turn");
  const chunks = [encoder.start(), ...[...events, { type: "end", end }].flatMap(encoder.encode)];
  let message;
  for await (message of readUIMessageStream({ stream: ReadableStream.from(chunks), terminateOnError: true }));
  return message;
}

const outline = ({ parts }) =>
  parts.map(({ type, text, output, errorText, data }) => ({ type, text, output, errorText, data }));

it("whenever it crashes or is stopped, no write runs twice, no text is doubled, and every call gets a result", async () => {
  const round = fc.array(fc.constantFrom("read", "write", "send", "unknown"), { minLength: 1, maxLength: 3 });
  const weighted = (value, weight) => ({ arbitrary: fc.constant(value), weight });
  const step = fc.oneof(
    weighted("go", 60),
    weighted("flush", 30),
    weighted("crash", 10),
    weighted("stop", 1),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(round, { maxLength: 4 }),
      fc.array(step, { maxLength: 80, size: "max" }),
      async (plan, fate) => {
        const { end, parts, stored, ran, heard } = await live(plan, [...fate]);

        const writes = ran.filter((call) => !call.startsWith("read"));
        expect(writes).toEqual([...new Set(writes)]);
        expect(parts.filter(isToolPart).every(isSettled)).toBe(true);
        expect(foldEvents(stored)).toEqual(parts);
        if (!fate.includes("stop")) {
          expect(end).toBe("done");
          expect(textOf(parts)).toBe([...plan, []].map((_, index) => `Round ${index} 😀.`).join("\n\n"));
        }
        const kept = toChatMessage({ id: "turn", role: "assistant", parts, outcome: end });
        expect(outline(await asClientHears(heard, end))).toEqual(outline(kept));
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});
