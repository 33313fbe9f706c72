import OpenAI from "openai";
import { beforeEach, describe, expect, it } from "vitest";
import { call, rounds } from "@/tests/stand-ins/model";
import { until } from "@/tests/support/chat";
import { withChatApp } from "@/tests/support/chat-app";
import { query } from "@/tests/support/database";
import { failureOf, openAiFor, PICTURE, user, withPicture } from "@/tests/support/openai";
import { aiEvent, aiReply } from "./ai-reply";

const the = withChatApp();
const client = () => openAiFor(the.app);
const create = (extra = {}) =>
  client().chat.completions.create({ model: "a", messages: [user("Hi")], ...extra });
const calls = () =>
  query(
    the.app.databaseUrl,
    "select cause, outcome, cost_micros::int as cost from model_calls order by created_at",
  );
const sent = () => the.model.plainRequests.at(-1).body;
const usage = { prompt_tokens: 100, completion_tokens: 20 };
const tools = [
  { type: "function", function: { name: "weather", description: "Now", parameters: { type: "object" } } },
];

beforeEach(() => {
  the.model.plain = () => ({ text: "Hello there.", usage });
  the.model.plainRequests.length = 0;
});

describe("a slot under /v1", () => {
  it("is listed beside the agent, and found by its key or its model's id", async () => {
    expect((await client().models.list()).data.map(({ id }) => id)).toEqual(["a0p", "a"]);
    for (const id of ["a0p", "a", "stand-in"])
      expect(await client().models.retrieve(id)).toMatchObject({ id, object: "model" });
    expect(await failureOf(client().models.retrieve("b"))).toBeInstanceOf(OpenAI.NotFoundError);
    expect(await failureOf(create({ model: "b" }))).toMatchObject({ code: "not_configured" });
  });

  it("gets the client's request and nothing else, and is metered", async () => {
    const details = {
      prompt_tokens_details: { cached_tokens: 30 },
      completion_tokens_details: { reasoning_tokens: 5 },
    };
    the.model.plain = () => ({ text: "{}", finishReason: "length", usage: { ...usage, ...details } });
    const response_format = { type: "json_schema", json_schema: { name: "it", schema: { type: "object" } } };
    const passed = { temperature: 0, top_p: 0.5, seed: 7, stop: ["END"], max_tokens: 20, response_format };
    const messages = [{ role: "system", content: "Be brief." }, withPicture("What is it?")];
    const reply = await create({ model: "stand-in", messages, ...passed });
    expect(sent()).toMatchObject({ ...passed, messages });
    expect(JSON.stringify(sent())).toContain(PICTURE);
    expect(reply).toMatchObject({
      choices: [{ finish_reason: "length" }],
      usage: { total_tokens: 120, ...details },
    });
    expect((await calls()).at(-1)).toEqual({ cause: "api", outcome: "done", cost: reply.a0p.cost_micros });
    expect(await query(the.app.databaseUrl, "select id from conversations")).toEqual([]);
  });

  it("reserves and sends no larger an output limit than the model's window", async () => {
    const reply = await create({ max_tokens: 10_000_000 });
    expect([sent().max_tokens, reply.a0p.notices]).toMatchObject([200_000, [{ code: "limit_lowered" }]]);
  });

  it.each([false, true])("runs the client's own tools (stream: %s)", async (stream) => {
    const both = ["Oslo", "Lima"].map((city) => ({ name: "weather", args: { city } }));
    the.model.script = rounds({ calls: both }, ({ results }) => results.join(" and "));
    const weather = { ...tools[0].function, parse: JSON.parse, function: ({ city }) => `rain in ${city}` };
    const runner = client().chat.completions.runTools({
      model: "a",
      messages: [user("Weather?")],
      tools: [{ type: "function", function: weather }],
      stream,
    });
    expect(await runner.finalContent()).toBe("rain in Oslo and rain in Lima");
    expect(runner.allChatCompletions().map(({ choices }) => choices[0].finish_reason)).toEqual([
      "tool_calls",
      "stop",
    ]);
  });

  it.each(["none", "required", { type: "function", function: { name: "weather" } }])(
    "passes tool_choice %j on",
    async (tool_choice) => {
      the.model.script = () => call("weather");
      await create({ tools, tool_choice });
      expect(the.model.requests[0].body).toMatchObject({ tools, tool_choice });
    },
  );

  it.each([
    [{ messages: [user("Hi"), { role: "tool", tool_call_id: "lost", content: "x" }] }, "lost"],
    [
      {
        messages: [
          { role: "assistant", tool_calls: [{ id: "open", function: { name: "f", arguments: "" } }] },
        ],
      },
      "open",
    ],
    [{ messages: [withPicture("Hear", "data:audio/wav;base64,AAAA")] }, "audio/wav"],
    [{ messages: [{ role: "system", content: "Only this" }] }, "nothing to answer"],
    [{ tool_choice: "required" }, "tool_choice"],
  ])("refuses %j without a call", async (extra, cause) => {
    expect(await failureOf(create(extra))).toMatchObject({
      status: 422,
      message: expect.stringContaining(cause),
    });
    expect(the.model.plainRequests).toEqual([]);
  });

  it("is never sent one of a0p's keys", async () => {
    const reply = await create({ messages: [user(`Mine is ${the.model.env.A0P_MODEL_API_KEY}`)] });
    expect(JSON.stringify(sent())).not.toContain(the.model.env.A0P_MODEL_API_KEY);
    expect(reply.a0p.notices).toMatchObject([{ code: "secret_removed" }]);
  });

  it("leaves a provider's rate limit to the client's retry", async () => {
    the.model.plain = () => (the.model.plainRequests.length === 1 ? { status: 429 } : "At last");
    expect((await create()).choices[0].message.content).toBe("At last");
  });

  it("is shortened near the end of the budget, and then refused", async () => {
    const setBudget = (monthlyUsd) => the.app.api("/api/budget", { method: "PUT", json: { monthlyUsd } });
    const { spentUsd } = await (await the.app.api("/api/budget")).json();
    await setBudget(spentUsd + 0.005);
    expect((await create({ max_tokens: 8000 })).a0p.notices).toMatchObject([{ code: "shortened" }]);
    expect(sent().max_tokens).toBeLessThan(2500);
    await setBudget(0);
    expect(await failureOf(create({ stream: true }))).toMatchObject({ status: 429, code: "over_budget" });
    await setBudget(25);
  });

  it("is ended, and settled, when its client leaves or the emergency stop goes on", async () => {
    the.model.plain = () => ({ text: "Once upon", breaks: "hang" });
    const stopped = (count) =>
      until(async () => (await calls()).filter(({ outcome }) => outcome === "stopped").length === count);
    for await (const chunk of await create({ stream: true })) if (chunk.choices[0].delta.content) break;
    await stopped(1);
    const failing = failureOf(create());
    await until(() => the.model.plainRequests.length === 2);
    await the.app.api("/api/emergency-stop", { method: "POST" });
    expect((await failing).message).toContain("emergency stop");
    await stopped(2);
    expect(await failureOf(create())).toMatchObject({ status: 409, code: "emergency_stop" });
    await the.app.api("/api/emergency-stop", { method: "DELETE" });
  });
});

describe("/api/ai", () => {
  const post = (path, json) => the.app.api(`/api/ai/${path}`, { json });
  const eventsOf = async (response) =>
    [...(await response.text()).matchAll(/^data: (.*)$/gm)].map(([, data]) =>
      aiEvent.parse(JSON.parse(data)),
    );

  it("lists the ready slots", async () => {
    const { models } = await (await the.app.api("/api/ai/models")).json();
    expect(models).toMatchObject([{ slot: "a", model: "stand-in", contextWindow: 200_000 }]);
  });

  it("completes a prompt", async () => {
    const reply = aiReply.parse(
      await (
        await post("complete", { prompt: "Hi", system: "Be brief.", maxTokens: 50, temperature: 1 })
      ).json(),
    );
    expect(reply).toMatchObject({ text: "Hello there.", slot: "a", costMicros: 140, finishReason: "stop" });
    expect(sent()).toMatchObject({
      max_tokens: 50,
      temperature: 1,
      messages: [{ role: "system", content: "Be brief." }, user("Hi")],
    });
  });

  it("streams pieces and then the whole, or an error", async () => {
    const request = { slot: "a", messages: [user("Hi")] };
    expect(await eventsOf(await post("stream", request))).toMatchObject([
      { text: "Hello " },
      { text: "there." },
      { type: "done", costMicros: 140 },
    ]);
    the.model.plain = () => ({ text: "Half", breaks: "end" });
    expect(await eventsOf(await post("stream", request))).toMatchObject([
      { text: "Half" },
      { error: { code: "upstream" } },
    ]);
  });

  it("estimates without a call, and the real cost stays within the worst case", async () => {
    const request = { prompt: "word ".repeat(2000), maxTokens: 1000 };
    const { likely, worstCase } = await (await post("estimate", request)).json();
    expect(the.model.plainRequests).toEqual([]);
    expect(likely.costMicros).toBe(likely.inputTokens + 2 * likely.outputTokens);
    expect(likely.costMicros).toBeLessThan(worstCase.costMicros);
    the.model.plain = () => "word ".repeat(800);
    expect((await (await post("complete", request)).json()).costMicros).toSatisfy(
      (cost) => cost > 4000 && cost <= worstCase.costMicros,
    );
  });

  it.each([
    [{}, 422],
    [{ prompt: " " }, 422],
    [{ prompt: "Hi", messages: [user("Hi")] }, 422],
    [{ prompt: "Hi", model: "nope" }, 404],
  ])("answers %j with %i", async (json, status) => {
    for (const path of ["complete", "stream", "estimate"])
      expect((await post(path, json)).status).toBe(status);
  });
});
