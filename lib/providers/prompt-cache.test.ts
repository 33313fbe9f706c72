import { describe, expect, it } from "vitest";
import { asideOf } from "@/engine/context/aside";
import { reportedUsage } from "@/engine/model/attempt-call";
import { call, rounds } from "@/tests/stand-ins/model";
import { STAND_IN_NAMES } from "@/tests/stand-ins/providers/start-provider";
import { openChat } from "@/tests/support/chat";
import { withEveryProvider } from "@/tests/support/providers";
import { openModel } from "./open-model";
import { defaultSlot } from "./slot-config";

const world = withEveryProvider();

/** Anthropic's marks move along, and are no part of what it compares. */
const bytesOf = (value) =>
  JSON.stringify(value, (key, inner) => (key === "cache_control" ? undefined : inner));
const historyOf = (body) => body.messages ?? body.input ?? body.contents;

it.each(STAND_IN_NAMES)("each request to %s starts with the one before, byte for byte", async (slot) => {
  const standIn = world.standIns[slot];
  standIn.script = rounds(call("list_files"), call("read_file", { path: "missing" }), "Done.");
  const chat = openChat(world.app);
  await chat.say("one", { slot });
  const { metadata } = await chat.say("two", { slot });

  const bodies = standIn.requests.map(({ body }) => body);
  expect(bodies).toHaveLength(6);
  const headOf = (body) => bytesOf([body.tools, body.system, body.systemInstruction]);
  for (const [at, body] of bodies.slice(1).entries()) {
    const before = historyOf(bodies[at]);
    expect(headOf(body)).toBe(headOf(bodies[at]));
    expect(bytesOf(historyOf(body).slice(0, before.length))).toBe(bytesOf(before));
  }
  expect(JSON.stringify([bodies, standIn.headers])).not.toMatch(/prompt_cache_key|x-grok|x-a0p/);
  expect(metadata.savedTokens.cached).toBe(slot === "cohere" ? 0 : 3 * 400);
});

it("marks where the last request to Anthropic ended, however many calls came since", async () => {
  const standIn = world.standIns.claude;
  const calls = Array.from({ length: 12 }, (_, index) => ({ name: "read_file", args: { path: `${index}` } }));
  standIn.script = rounds(call("list_files"), { calls }, "Done.");
  await openChat(world.app).say("go", { slot: "claude" });
  const marks = standIn.requests.map(({ body }) =>
    [...body.system, ...body.messages.flatMap(({ content }) => content)].flatMap((block, at) =>
      block.cache_control ? at : [],
    ),
  );
  expect(marks).toEqual([
    [0, 1],
    [0, 1, 6],
    [0, 6, 33],
  ]);
});

describe("at a provider's own address", () => {
  const tools = [{ type: "function", name: "t", inputSchema: { type: "object", properties: {} } }];
  const prompt = [
    { role: "system", content: "You are a0p" },
    { role: "user", content: [{ type: "text", text: "hi" }] },
  ];

  /** The slot has the real address, and its connection leads to the stand-in. */
  async function connect(name, settings = {}) {
    const standIn = world.standIns[name];
    standIn.script = () => "Hello.";
    const toStandIn = (url, init) =>
      fetch(standIn.origin + new URL(url).pathname.replace(/^\/api/, ""), init);
    const slot = { ...defaultSlot("x", standIn.slot.provider), apiKey: standIn.slot.apiKey, ...settings };
    const model = await openModel({ openModels: new Map(), network: { fetch: toStandIn } }, slot);
    async function ask(conversationId, options = { tools, toolChoice: { type: "auto" } }) {
      let usage: object;
      for await (const part of await model.stream({ prompt, ...options }, conversationId))
        if (part.type === "finish") usage = reportedUsage(part.usage);
      return { body: standIn.requests.at(-1).body, headers: standIn.headers.at(-1), usage };
    }
    return { standIn, model, ask };
  }

  it.each(["openai", "xai", "mistral"])("%s gets a key that stands for the conversation", async (name) => {
    const { ask } = await connect(name);
    const [first, again, other] = [await ask("private"), await ask("private"), await ask("other")];
    expect(first.body.prompt_cache_key).toMatch(/^[\da-f]{32}$/);
    expect(again.body).toEqual(first.body);
    expect(other.body.prompt_cache_key).not.toBe(first.body.prompt_cache_key);
    expect(JSON.stringify(first)).not.toMatch(/private|x-a0p/);
    expect((await ask("private", {})).body).not.toHaveProperty("prompt_cache_key");
  });

  it("xAI's chat completions get it as a header", async () => {
    const { ask } = await connect("local", { baseUrl: "https://api.x.ai/v1", model: "grok-4.3" });
    const { body, headers } = await ask("private");
    expect(headers["x-grok-conv-id"]).toMatch(/^[\da-f]{32}$/);
    expect(body).not.toHaveProperty("prompt_cache_key");
  });

  it.each([
    ["claude", {}],
    ["local", { baseUrl: "https://openrouter.ai/api/v1", model: "anthropic/claude-sonnet-4.5" }],
  ])("Claude's cache ends before what one turn alone is told, through %s", async (name, settings) => {
    const earlier = { role: "assistant", content: [{ type: "text", text: "The earlier answer" }] };
    const aside = asideOf([{ part: "recalled", text: "From memory" }]).messages;
    const { ask } = await connect(name, settings);
    const { body } = await ask("c", { tools, prompt: [...prompt, earlier, ...aside, prompt[1]] });

    const sent = body.messages.map((message) => JSON.stringify(message));
    expect(sent.find((message) => message.includes("The earlier answer"))).toContain("cache_control");
    expect(JSON.stringify(body)).not.toContain("aside");
  });

  it("OpenRouter is asked to cache for Claude alone, and its writes are priced", async () => {
    const baseUrl = "https://openrouter.ai/api/v1";
    const other = await connect("local", { baseUrl, model: "openai/gpt-5.4-mini" });
    expect((await other.ask("c")).body).not.toHaveProperty("cache_control");

    for (const price of [null, { input: 3, cachedInput: 0.3, output: 15 }]) {
      const { standIn, model, ask } = await connect("local", {
        baseUrl,
        model: "anthropic/claude-sonnet-4.5",
        price,
      });
      const details = { cached_tokens: 400, cache_write_tokens: 200 };
      const reported = { prompt_tokens: 1000, completion_tokens: 50, prompt_tokens_details: details };
      const last = { choices: [{ index: 0, delta: {}, finish_reason: "stop" }], usage: reported };
      standIn.script = () => ({ text: "Hello.", events: [last] });
      const { body, usage } = await ask("c");
      expect(body.cache_control).toEqual({ type: "ephemeral" });
      expect(model.costOf(usage)).toBe(400 * 3 + 400 * 0.3 + 200 * 3.75 + 50 * 15);
    }
  });
});
