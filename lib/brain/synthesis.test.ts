import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { TASKS } from "@/engine/brain/tasks";
import { call, rounds, startModel } from "@/tests/stand-ins/model";
import { takeOver } from "@/tests/support/agents";
import { byStage, stagesOf, verdictIn } from "@/tests/support/brain";
import { noticesOf, openChat, textOf, toolsOf, until } from "@/tests/support/chat";
import { callThatAsks, codesOf, gate } from "@/tests/support/chat-app";
import { addSlot, setSettings } from "@/tests/support/configure";
import { query } from "@/tests/support/database";
import { MODEL_KEY, withHooksApp } from "@/tests/support/hooks-app";
import { openAiFor, user } from "@/tests/support/openai";
import { kindsOf, openWhy } from "@/tests/support/why";

const the = withHooksApp();
const [GO, STAY] = ["You should go, and it will be warm.", "No, not today, but never mind."];
let second;

beforeAll(async () => {
  second = await startModel();
  await addSlot(the.app, "b", second, { label: "Grok" });
});
afterAll(() => second.stop());
beforeEach(async () => {
  await query(
    the.app.databaseUrl,
    "delete from brain_presets; delete from model_registry; delete from engine_states where key = 'defaultPreset'",
  );
  await setSettings(the.app, { autoTitles: false, recall: false, memoryInjection: false, subcore: false });
  the.model.script = byStage({ draft: GO, merge: "Merged.", polish: "Polished.", otherwise: "Alone." });
  Object.assign(second, { requests: [], script: () => STAY });
});

const json = async (path, options = {}) => (await the.app.api(path, options)).json();
const dual = (text = "Shall I go?") => the.chat.say(text, { slot: "synthesis" });
const merging = () => the.model.requests.at(-1).said;
const stored = async () => (await the.chat.read()).messages.at(-1);
const presets = async () => (await json("/api/brain/presets")).presets;
const makeDefault = (id) => json("/api/brain/default", { method: "PUT", json: { id } });
async function editDual(...changes) {
  const preset = await json("/api/brain/presets/dual");
  const stages = preset.stages.map((stage, at) => ({ ...stage, ...changes[at] }));
  return json("/api/brain/presets/dual", { method: "PUT", json: { ...preset, stages } });
}

describe("dual synthesis", () => {
  it("asks both at once, merges, keeps each draft, and counts every call", async () => {
    const bothAsked = () => until(() => the.model.requests.length > 0 && second.requests.length > 0);
    the.model.script = byStage({
      draft: () => bothAsked().then(() => GO),
      merge: "Merged.",
      otherwise: "Alone.",
    });
    second.script = () => bothAsked().then(() => STAY);
    const billed = () => the.model.billed.input + second.billed.input;
    const before = billed();
    const answer = await dual();

    for (const message of [answer, await stored()]) {
      expect(textOf(message)).toBe("Merged.");
      expect(stagesOf(message)).toMatchObject([
        { slot: "a", role: "draft", text: GO, outcome: "done" },
        { slot: "b", name: "Grok (slot b)", text: STAY, metrics: { DA: expect.any(Number) } },
      ]);
      expect(verdictIn(message)).toMatchObject({ decision: "fork" });
      expect(message.metadata).toMatchObject({
        preset: "a0 Dual",
        slot: "a",
        inputTokens: billed() - before,
      });
    }
    expect(second.requests[0].declared).toEqual([]);
    expect(merging()).toContain(`<draft model="Grok (slot b)" weight="50%">\n${STAY}`);

    await the.chat.say("And tomorrow?");
    expect(
      the.model.requests
        .at(-1)
        .body.messages.slice(1)
        .map(({ content }) => content),
    ).toEqual(["Shall I go?", "Merged.", "And tomorrow?"]);
  });

  it.each([
    ["merge", "You should stay, and it will be cold.", "do not go through them in turn"],
    [
      "softfork",
      "You should go, and it will be warm, but it may rain, but it can snow.",
      "name briefly where they differ",
    ],
    ["fork", STAY, "Set out each position"],
  ])(
    "tells the merging model what a %s calls for, and always to name real disagreement",
    async (decision, other, told) => {
      second.script = () => other;
      expect(verdictIn(await dual()).decision).toBe(decision);
      expect(merging()).toContain(told);
      expect(merging()).toContain("Where they contradict each other");
    },
  );

  it("puts the heavier draft first with its share, and does not ask a draft of no weight", async () => {
    await editDual({ weight: 1 }, { weight: 3, instructions: "Argue against it." });
    await dual();
    expect(merging()).toMatch(/Grok \(slot b\)" weight="75%".*weight="25%"/s);
    expect(second.requests[0].said).toContain("Argue against it.");
    await editDual({}, { weight: 0 });
    expect(textOf(await dual())).toBe("Polished.");
    expect(second.requests).toHaveLength(1);
  });

  it.each([
    [{ status: 400, text: "No such model" }, "No such model"],
    [{ text: "Half a thou", breaks: "hang" }, "did not finish in 1 s"],
    [{ text: "" }, "wrote nothing"],
  ])("goes on without a draft that fails, and never reads it: %j", async (reply, why) => {
    await editDual({}, { timeoutSeconds: 1 });
    second.script = () => reply;
    const answer = await dual();
    expect([textOf(answer), answer.metadata.outcome]).toEqual(["Polished.", "done"]);
    expect(noticesOf(answer)).toMatchObject([
      { level: "hmmm", code: "stage_failed", text: expect.stringContaining(why) },
    ]);
    expect(merging()).not.toMatch(/Grok|Half a thou/);
  });

  it("stops in mid-draft, keeps what was written, and merges nothing", async () => {
    second.script = () => ({ text: "So far ", breaks: "hang" });
    const answer = await the.chat.start("Shall I go?", { slot: "synthesis" });
    await until(() => JSON.stringify(answer.message).includes("So far"));
    await the.chat.stop();
    const message = await answer.finished;
    expect(stagesOf(message)[1]).toMatchObject({ outcome: "stopped", text: "So far " });
    expect([message.metadata.outcome, codesOf(message)]).toEqual(["stopped", []]);
    expect(the.model.requests.some(({ said }) => said.includes("<draft"))).toBe(false);
  });

  it("after a crash asks again only for the draft that had not ended, under the preset as it was", async () => {
    const crashed = gate();
    second.script = () => (second.requests.length === 1 ? { text: "Lost ", hold: crashed.opened } : STAY);
    await the.chat.start("Shall I go?", { slot: "synthesis" });
    await until(
      async () =>
        stagesOf(await stored())
          .map(({ outcome, text }) => outcome ?? text)
          .join() === "done,Lost ",
    );
    await editDual({ weight: 9 });
    await takeOver(the.app, the.chat);
    const answer = await the.chat.settled();
    crashed.open();

    expect(stagesOf(answer).map(({ text }) => text)).toEqual([GO, STAY]);
    expect([the.model.requests.length, second.requests.length]).toEqual([2, 2]);
    expect(merging()).toContain('weight="50%"');
    expect(await openWhy(the.app, the.chat, answer).checked()).toMatchObject({ valid: true });
  });

  it("lets the last stage use tools and wait for an approval, without drafting again", async () => {
    the.model.script = byStage({ draft: GO, merge: rounds(callThatAsks(), "Done.") });
    await dual();
    expect(textOf(await the.chat.decide({ approved: false }))).toBe("Done.");
    expect(second.requests).toHaveLength(1);
    expect(merging()).toContain(STAY);
  });

  it("sends no draft words that a hook took out, and shows none that a hook withheld", async () => {
    await the.addHook(["before_turn", "after_generate"]);
    the.webhook.answer = ({ data }) =>
      "message" in data
        ? { action: "amend", message: "Masked" }
        : data.text === STAY
          ? { action: "block" }
          : undefined;
    const answer = await dual("My card is 4111");
    expect(JSON.stringify([the.model.requests, second.requests])).not.toContain("4111");
    expect(JSON.stringify([answer, merging()])).not.toContain(STAY);
    expect(textOf(answer)).toBe("Polished.");
  });

  it("rewards each draft's model, and one that breaks the user's rule less", async () => {
    second.script = () => "Go 😀";
    const answer = await dual("Never use emojis. Shall I go?");
    expect(stagesOf(answer).map(({ metrics }) => metrics.CM)).toEqual([0, 1]);
    const { entries } = await json("/api/logs/master?limit=30");
    const { rewarded } = entries.find(({ event }) => event === "reward").data;
    const [kept, broke] = rewarded.filter(({ domain }) => domain === "model");
    expect([kept.name, broke.name]).toEqual(["a", "b"]);
    expect(broke.reward).toBeLessThan(kept.reward * 0.6);
    expect(entries.filter(({ subsystem }) => subsystem === "synthesis").length).toBeGreaterThanOrEqual(3);
  });

  it("is explained, bundled, exported and replayed from its recorded drafts", async () => {
    const answer = await dual();
    const why = openWhy(the.app, the.chat, answer);
    expect(kindsOf(await why.timeline())).toEqual([
      "guidance",
      "stage",
      "  model",
      "stage",
      "  model",
      "verdict",
      "model",
    ]);
    expect(await why.checked()).toMatchObject({ valid: true });
    expect(await (await the.app.api(`/api/chat/${the.chat.id}/export?format=json`)).text()).toContain(STAY);

    second.script = byStage({ merge: "Merged by b." });
    const { id } = await json(`${why.path}/replays`, { json: { slot: "b" } });
    const replay = await until(async () => {
      const read = await json(`/api/replays/${id}`);
      return read.status !== "running" && read;
    });
    expect(JSON.stringify(replay)).toContain("Merged by b.");
    expect([the.model.requests.length, second.requests.length]).toEqual([2, 2]);
    expect(second.requests[1].said).toBe(merging());
  });
});

describe("the choice of a preset", () => {
  it("leaves the plain prompt as it is", async () => {
    await the.chat.say("Hi");
    await makeDefault("dual");
    await openChat(the.app).say("Hi", { slot: "brain:quick" });
    await openChat(the.app).say("Hi", { slot: "a" });
    expect(the.model.requests.map(({ body }) => body)).toEqual(Array(3).fill(the.model.requests[0].body));
    expect(the.model.requests[0].said).toBe("Hi");
  });

  it("holds as the default for a program too, which gets the merged words alone", async () => {
    await makeDefault("hub");
    const reply = await openAiFor(the.app).chat.completions.create({
      model: "a0p",
      messages: [user("Shall I go?")],
    });
    expect(reply.choices[0].message.content).toBe("Merged.");
  });

  it("says so when a preset cannot be followed", async () => {
    expect(textOf(await the.chat.say("Hi", { slot: "brain:grok" }))).toBe(STAY);
    expect(codesOf(await the.chat.say("Hi", { slot: "brain:gone" }))).toEqual(["preset_unused"]);
    await editDual({}, { slot: "c" });
    expect(noticesOf(await dual())[0].text).toContain("a0 Dual needs slot c, which is not ready");
    await setSettings(the.app, { synthesis: false });
    const answer = await dual();
    expect([textOf(answer), noticesOf(answer)[0].text]).toEqual([
      "Alone.",
      expect.stringContaining("Synthesis is off"),
    ]);
  });

  it("runs a chain of the user's own, in which a stage may see only the message", async () => {
    const stages = [
      { order: 3, role: "answer", input: "all" },
      { order: 1, role: "draft", slot: "b", input: "message" },
      { order: 2, role: "critique", slot: "a", input: "previous" },
    ];
    const { id } = await json("/api/brain/presets", { json: { name: "Chain", stages } });
    the.model.script = byStage({ critique: "Too gloomy.", polish: "Polished.", otherwise: "Alone." });
    await the.chat.say("An earlier secret");
    await the.chat.say("Shall I go?", { slot: `brain:${id}` });
    expect(JSON.stringify(second.requests[0].body)).not.toContain("earlier secret");
    expect(the.model.requests[1].said).toContain(STAY);
    expect(merging()).toMatch(/<draft.*never mind.*<critique.*Too gloomy/s);
  });
});

describe("presets", () => {
  const alone = [{ order: 1, role: "answer" }];

  it("are added, made the default and deleted, and a built-in one is reset", async () => {
    const { id } = await json("/api/brain/presets", {
      json: { name: " Mine\n", description: MODEL_KEY, stages: alone },
    });
    expect(await makeDefault(id)).toMatchObject({
      name: "Mine",
      description: "[secret removed]",
      isDefault: true,
    });
    await json(`/api/brain/presets/${id}`, { method: "DELETE" });
    expect((await presets()).filter(({ isDefault }) => isDefault)).toMatchObject([{ id: "quick" }]);

    const before = await presets();
    expect(await editDual({ slot: "c" })).toMatchObject({ edited: true, notReady: ["c"] });
    await json("/api/brain/presets/dual/reset", { method: "POST" });
    expect(await presets()).toEqual(before);
  });

  it.each([
    ["POST", "", { name: "A0 DUAL", stages: alone }, "409 You have a preset named"],
    [
      "POST",
      "",
      { name: "x", stages: [{ order: 1, role: "answer", slot: "zz" }] },
      "422 Stage 1: you have no slot “zz”",
    ],
    ["POST", "", { name: "x", stages: [{ order: 1, role: "boss" }] }, "stages.0.role: must be one of draft"],
    [
      "POST",
      "",
      { name: "x", stages: [{ order: 1, role: "draft", weight: -1 }] },
      "weight: must be a number from 0 to 100",
    ],
    ["POST", "", { name: "x", stages: [{ order: 1, role: "draft" }] }, "exactly one answer"],
    ["PUT", "/quick", { name: "x", stages: alone }, "409 Quick Answer"],
    ["DELETE", "/dual", undefined, "409 A built-in preset"],
  ])("%s%s with %j is refused", async (method, path, body, message) => {
    const response = await the.app.api(`/api/brain/presets${path}`, { method, json: body });
    expect(`${response.status} ${(await response.json()).error.message}`).toContain(message);
    expect(await presets()).toHaveLength(5);
  });
});

describe("the tools", () => {
  async function use(name, args, slot = "a") {
    the.model.script = (request) =>
      request.said.includes(TASKS.draft) ? GO : rounds(call(name, args), "Done.")(request);
    return toolsOf(await the.chat.say("Do it", { slot }))[0];
  }
  async function withConsent(...used) {
    expect((await use(...used)).state).toBe("approval-requested");
    const [done] = toolsOf(await the.chat.decide({ approved: true }));
    return done.output ?? done.errorText;
  }

  it.each([
    ["switch to deep research", "set_brain_preset"],
    ["give gemini more weight", "set_synthesis_weights"],
    ["which models are connected", "list_hub_connections"],
    ["add a provider", "update_model_registry"],
  ])("are found by %j", async (query, name) => {
    expect((await use("find_tools", { query })).output).toContain(name);
  });

  it("switch one conversation, or the default, only with consent", async () => {
    await use("set_default_brain", { presetName: "grok solo" });
    await the.chat.decide({ approved: false });
    await withConsent("set_brain_preset", { presetName: "grok solo" });
    the.model.script = () => "Alone.";
    expect([textOf(await the.chat.say("Hi")), textOf(await openChat(the.app).say("Hi"))]).toEqual([
      STAY,
      "Alone.",
    ]);
    expect((await the.chat.read()).presetId).toBe("grok");
    await withConsent("set_default_brain", { presetName: "Grok Solo" });
    expect(textOf(await openChat(the.app).say("Hi"))).toBe(STAY);
    expect((await use("get_brain_presets", {})).output).toContain("Grok Solo (the default)");
  });

  it("weigh the preset that the answer follows", async () => {
    await withConsent("set_synthesis_weights", { weights: { a: 0.7, grok: 0.3 } }, "synthesis");
    expect((await use("get_synthesis_config", {}, "synthesis")).output).toMatch(
      /slot a.*weight 0.7, timeout 60 s.*weight 0.3.*0.18/s,
    );
    expect(merging()).toContain('weight="70%"');
  });

  it("keep a registry and list the connections, with no key in either", async () => {
    const data = {
      baseURL: "https://llm.example.test/v1/chat/completions",
      models: ["big"],
      authHeader: "Bearer",
    };
    await withConsent("update_model_registry", { provider: "Together", data });
    await withConsent("update_model_registry", { provider: "together", data: { notes: "Cheap" } });
    expect((await use("list_model_registry", {})).output).toMatch(
      /Together: https:\/\/llm.example.test\/v1\n.*models: big\n {2}notes: Cheap/s,
    );
    const { output } = await use("list_hub_connections", {});
    expect(output).toContain(`slot b: Grok, model b, at ${second.url}`);
    expect(output).not.toMatch(/6789|secret removed/);
  });

  const baseURL = "https://llm.example.test/v1";
  it.each([
    ["mine", { baseURL, apiKey: "x" }, "A key belongs under"],
    ["mine", { baseURL, notes: `Use sk-${"ab1".repeat(9)}` }, "looks like a key"],
    ["mine", { baseURL, authHeader: "Bearer hunter2" }, "with no key"],
    ["mine", { baseURL: `${baseURL}?key=1` }, "without a password or a query"],
    ["mine", { baseURL, streamingFormat: "ndjson" }, "only server-sent events"],
    ["mine", { models: ["big"] }, "a new provider needs one"],
    ["OpenAI", { baseURL }, "is built in"],
  ])("the registry refuses %s with %j", async (provider, data, why) => {
    expect(
      (await json(`/api/model-registry/${provider}`, { method: "PATCH", json: data })).error.message,
    ).toContain(why);
    expect((await json("/api/model-registry")).providers.filter(({ own }) => own)).toEqual([]);
  });
});
