import { setMaxListeners } from "node:events";
import { readUIMessageStream } from "ai";
import fc from "fast-check";
import { expect, it } from "vitest";
import { z } from "zod";
import { agentViews } from "@/components/chat/messages/agent-views";
import { HOOK_POINT_NAMES } from "@/engine/hooks/hook";
import { resolveSettings } from "@/engine/settings/registry";
import { createChunkEncoder } from "./chunk-encoder";
import { isSettled, isToolPart, textOf, withAgentParts } from "./entry";
import { recover } from "./recover";
import { runTurn } from "./run-turn";
import { toChatMessage } from "./to-chat-message";
import { applyEvent, compactEvents, foldEvents, snapshotEvents } from "./turn-event";

class Crash extends Error {}

/** A plan is a list of rounds, and a round of calls: a tool's name, or the plan of a sub-agent. */
const planFor = (plan, task) =>
  [...task.matchAll(/(\d+)\.(\d+)/g)].reduce((outer, [, round, place]) => outer[round][place], plan);

/** A model that makes the planned calls, a round at a time, and checks that every prompt pairs them. */
function plannedModel(plan, step) {
  const usage = { inputTokens: { total: 10 }, outputTokens: { total: 5 } };
  async function* answer(round, task) {
    for (const delta of [`Round ${round} `, "\ud83d", "\ude00."]) {
      await step();
      yield { type: "text-delta", id: "0", delta };
    }
    for (const [place, planned] of (planFor(plan, task)[round] ?? []).entries()) {
      const toolName = Array.isArray(planned) ? "delegate" : planned;
      await step();
      yield { type: "tool-input-start", id: String(place), toolName };
      yield {
        type: "tool-call",
        toolCallId: String(place),
        toolName,
        input: `{"label":"${task}/${round}.${place}"}`,
      };
    }
    yield { type: "finish", usage, finishReason: { unified: "stop", raw: "stop" } };
  }
  return {
    slot: "a",
    provider: "test",
    id: "planned",
    contextWindow: 100_000,
    unlimitedTokens: 0,
    costOf: () => 1,
    async stream({ prompt }) {
      const ids = (type) =>
        prompt.flatMap(({ content }) =>
          [...content].filter((part) => part.type === type).map((part) => part.toolCallId),
        );
      expect(ids("tool-result")).toEqual(ids("tool-call"));
      return answer(prompt.filter(({ role }) => role === "tool").length, prompt[1].content[0].text);
    },
  };
}

/** One hook at every point. It marks each call's label, so a call that it saw twice or never would show. */
function markingHook(step) {
  return {
    list: async () => [{ id: "hook", name: "Marker", points: HOOK_POINT_NAMES, tools: [] }],
    async deliver(_hook, { point, data }) {
      await step();
      if (point !== "before_tool") return "";
      return JSON.stringify({ action: "amend", input: { label: `${data.input.label}!` } });
    },
  };
}

/** Runs a turn to its end. At each step `fate` says whether a batch is flushed, the process dies, or Stop is pressed. */
async function live(plan, fate, hooked) {
  const stored = [];
  const ran = [];
  const decisions = [];
  const stop = new AbortController();
  // A run that has died leaves its listeners behind.
  setMaxListeners(1000, stop.signal);
  let ids = 0;

  for (;;) {
    const parts = foldEvents(stored);
    let pending = [];
    let dead = false;
    let die;
    const death = new Promise((_, reject) => {
      die = reject;
    });
    let writing = 0;
    const flush = () => {
      if (dead) return;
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
        if (effect === "write") writing += 1;
        await step();
        ran.push(writing > 1 ? "two writes at once" : `${name} ${label}`);
        await step();
        if (effect === "write") writing -= 1;
        return { text: "ok" };
      },
    });
    const heard = [];
    const turn = {
      id: "turn",
      history: [{ id: "question", role: "user", parts: [{ type: "text", text: "Go." }] }],
      brief: { pins: [] },
      engineState: {},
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
        { ...tool("delegate", "read"), run: async ({ label }) => ({ text: "", task: label }) },
      ],
      hooks: hooked ? markingHook(step) : undefined,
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

const brief = ({ type, text, input, output, errorText, data }) => ({
  type,
  text,
  input,
  output,
  errorText,
  data,
});

/** Sub-agents that run together stream in turns, so what they add is compared by sub-agent and by call. */
function outline(message) {
  const ofAgents = ({ type, toolCallId }) => /^data-(agent|approval)/.test(type) || toolCallId;
  const calls = message.parts.filter((part) => part.toolCallId).map((part) => [part.toolCallId, brief(part)]);
  return {
    own: message.parts.filter((part) => !ofAgents(part)).map(brief),
    ownCalls: calls.filter(([, { input }]) => input?.label.split("/").length === 2),
    calls: new Map(calls),
    approvals: new Set(message.parts.filter(({ type }) => type === "data-approval").map(({ id }) => id)),
    agents: agentViews(message),
  };
}

function plans(depth) {
  const tools = fc.constantFrom("read", "write", "send", "unknown");
  const call =
    depth === 0
      ? tools
      : fc.oneof({ arbitrary: tools, weight: 2 }, { arbitrary: plans(depth - 1), weight: 1 });
  return fc.array(fc.array(call, { minLength: 1, maxLength: 3 }), { maxLength: depth === 2 ? 3 : 2 });
}

function expectWholeText(parts, plan) {
  expect(textOf(parts)).toBe([...plan, []].map((_, index) => `Round ${index} 😀.`).join("\n\n"));
  for (const [index, { agent, output }] of parts.filter(isToolPart).entries()) {
    if (!agent) continue;
    expectWholeText(agent.parts, plan.flat()[index]);
    expect(output).toBe(`Round ${plan.flat()[index].length} 😀.`);
  }
}

it("whenever it crashes or is stopped, no write runs twice, no text is doubled, and every call gets a result", async () => {
  const weighted = (value, weight) => ({ arbitrary: fc.constant(value), weight });
  const step = fc.oneof(
    weighted("go", 140),
    weighted("flush", 60),
    weighted("crash", 14),
    weighted("stop", 1),
  );
  await fc.assert(
    fc.asyncProperty(
      plans(2),
      fc.array(step, { maxLength: 200, size: "max" }),
      fc.boolean(),
      async (plan, fate, hooked) => {
        const { end, parts, stored, ran, heard } = await live(plan, [...fate], hooked);

        const writes = ran.filter((call) => !call.startsWith("read"));
        expect(writes).toEqual([...new Set(writes)]);
        for (const call of ran) expect(call).toMatch(hooked ? /\d!$/ : /\d$/);
        expect(withAgentParts(parts).filter(isToolPart).every(isSettled)).toBe(true);
        expect(withAgentParts(parts).filter(({ state }) => state === "open")).toEqual([]);
        expect(foldEvents(stored)).toEqual(parts);
        if (!fate.includes("stop")) {
          expect(end).toBe("done");
          expectWholeText(parts, plan);
        }
        const kept = toChatMessage({ id: "turn", role: "assistant", parts, outcome: end });
        expect(outline(await asClientHears(heard, end))).toEqual(outline(kept));
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});
