import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, stepCountIs, streamText, tool } from "ai";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { watchBefore } from "@/engine/edcm/watch";
import { REVIEW_REQUEST } from "@/engine/psi/read-review";
import { resolveSettings } from "@/engine/settings/registry";
import { createNetworkDoor } from "@/lib/network/create-network-door";
import { openSandbox } from "@/lib/sandbox/open-sandbox";
import { webTools } from "@/lib/tools/web";
import { workspaceTools } from "@/lib/tools/workspace";
import { toolCaller } from "@/tests/support/call-tool";
import { tempFolder } from "@/tests/support/temp-folder";
import { startStandIns } from "./stand-ins";

async function standIn() {
  const { env, stop } = await startStandIns({ wordMs: 0 });
  onTestFinished(stop);
  const provider = createOpenAICompatible({ name: "demo", baseURL: env.A0P_MODEL_BASE_URL });
  return { env, model: provider(env.A0P_MODEL), terse: provider(env.A0P_SECOND_MODEL) };
}

async function ask(model, prompt, results) {
  const tools = Object.fromEntries(
    Object.entries(results).map(([name, execute]) => [
      name,
      tool({ inputSchema: z.looseObject({}), execute }),
    ]),
  );
  const answer = streamText({ model, prompt, tools, stopWhen: stepCountIs(8) });
  const calls = (await answer.steps).flatMap((step) => step.toolCalls.map(({ toolName }) => toolName));
  return { calls, text: await answer.text, usage: await answer.totalUsage };
}

function realTools(env, prefer) {
  const tools = [...workspaceTools, ...webTools];
  const network = createNetworkDoor({ allowHosts: [env.A0P_ALLOW_HOSTS] });
  const workspace = tempFolder();
  const call = toolCaller(tools, {
    env,
    network,
    workspace: async () => workspace,
    sandbox: () => openSandbox({ prefer, network }),
  });
  return Object.fromEntries(tools.map(({ name }) => [name, async (input) => (await call(name, input)).text]));
}

describe.each(["auto", "just-bash"])("with the real tools, in the %s sandbox", (sandbox) => {
  test("its script prints the first 20 primes", async () => {
    const { model, env } = await standIn();
    const { text } = await ask(
      model,
      "Write a script that prints the first 20 primes",
      realTools(env, sandbox),
    );
    expect(text).toContain(
      "\n2\n3\n5\n7\n11\n13\n17\n19\n23\n29\n31\n37\n41\n43\n47\n53\n59\n61\n67\n71\n```",
    );
  });

  test("its noisy tests have one failure", async () => {
    const { model, env } = await standIn();
    const { text } = await ask(model, "Run a noisy test suite", realTools(env, sandbox));
    expect(text.match(/^not ok \d+/gm)).toEqual(["not ok 140"]);
  });

  test("its curl reaches the demo's website", async () => {
    const { model, env } = await standIn();
    const { text } = await ask(model, "Use curl to check whether a website is up", realTools(env, sandbox));
    expect(text).toContain("**up**");
  });
});

test("it quotes what the tools gave, not what the script expects", async () => {
  const { model } = await standIn();

  const { calls, text, usage } = await ask(model, "Write a script that prints the first 20 primes", {
    write_file: () => "written",
    run_command: () => "",
    read_file: () => "``` not primes",
  });

  expect(calls).toEqual(["write_file", "run_command", "read_file"]);
  expect(text).toContain("````text\n``` not primes\n````");
  expect(usage.outputTokens).toBeGreaterThan(0);
});

test("it follows the search result to a page that admits to being made up", async () => {
  const { model, env } = await standIn();

  const { text } = await ask(model, "What is the weather in Lisbon?", realTools(env, "auto"));

  expect(text).toContain("made these figures up");
  expect(text).toContain(`Source: <${env.BRAVE_API_ROOT}/weather/lisbon>`);
});

test("it does not call a website up when the command was denied", async () => {
  const { model } = await standIn();
  const { text } = await ask(model, "Use curl to check whether a website is up", {
    run_command: () => "Denied.",
  });
  expect(text).toMatch(/could not confirm.*Denied/s);
});

test("it hands two tasks that it knows to sub-agents, and quotes what they said", async () => {
  const { model, env } = await standIn();
  const { calls, text } = await ask(model, "Use two sub-agents: first 20 primes, weather in Lisbon", {
    find_tools: () => "delegate",
    delegate: async ({ task }) => (await ask(model, task, realTools(env, "auto"))).text,
  });
  expect(calls).toEqual(["find_tools", "delegate", "delegate"]);
  expect(text).toMatch(/> 67\n> 71\n.*The second says.*made these figures up/s);
});

test("it admits what it is, and gives titles", async () => {
  const { model } = await standIn();
  expect((await ask(model, "hi", { read_file: () => "" })).text).toMatch(/scripted stand-in.*npm start/s);
  expect((await generateText({ model, prompt: "Title: weather in Lisbon" })).text).toBe("Weather in Lisbon");
});

test("its heated message fires a directive, which it reads back", async () => {
  const { model } = await standIn();
  const tools = { list_files: () => "" };
  const text = /^- "(WHY.*)"$/m.exec((await ask(model, "hi", tools)).text)[1];
  const history = [{ id: "1", role: "user", parts: [{ type: "text", text }] }];
  const { note } = watchBefore({ history, brief: { pins: [] }, settings: resolveSettings({}) });
  expect((await ask(model, `${text}\n${note}`, tools)).text).toContain("> - INTENSITY_CALM");
  expect((await ask(model, text, tools)).text).toContain("No directive");
});

test("its second model does the same work in fewer words", async () => {
  const { model, terse } = await standIn();
  const tools = { find_tools: () => "set_goal", set_goal: ({ description }) => `Set: ${description}` };
  const [full, short] = await Promise.all(
    [model, terse].map((each) => ask(each, "Set a goal: learn to bake", tools)),
  );
  expect(full.text).toContain("> Set: learn to bake");
  expect([short.calls, short.text]).toEqual([["find_tools", "set_goal"], full.text]);
  expect(short.usage.outputTokens).toBeLessThan(full.usage.outputTokens);
});

test("it searches before it proposes a skill, and quotes the user for a trait", async () => {
  const { model, env } = await standIn();
  const tools = {
    ...realTools(env, "auto"),
    find_tools: () => "found",
    search_skills: () => "none",
    propose_skill: ({ name }) => `Proposed: ${name}`,
    propose_trait: ({ trait, evidence }) => `${trait}: ${evidence}`,
  };
  const { calls, text } = await ask(model, "Find the first 20 primes, and propose a skill for it", tools);
  expect([calls.slice(-2), text]).toEqual([
    ["search_skills", "propose_skill"],
    expect.stringContaining("> Proposed: list-primes"),
  ]);
  expect((await ask(model, "I prefer tables", tools)).text).toBe("> Prefers tables: I prefer tables");
});

test("it gives the reflective check a verdict", async () => {
  const { model } = await standIn();
  expect((await ask(model, REVIEW_REQUEST, { list_files: () => "" })).text).toBe("<ok/>");
});

test("it fetches its own sample transcript before it scans", async () => {
  const { model } = await standIn();
  let fetched = "";
  const { calls, text } = await ask(model, "Fetch and scan a sample transcript", {
    find_tools: () => "found",
    fetch_transcript_url: async ({ url }) => (fetched = await (await fetch(url)).text()),
    scan_transcript_source: ({ slug }) => `Report on ${slug}`,
  });
  expect(calls).toEqual(["find_tools", "fetch_transcript_url", "scan_transcript_source"]);
  expect(fetched).toMatch(/^User: .*\nAssistant: /);
  expect(text).toContain("Report on all");
});

test("a question that has no script is answered with the facts that were recalled for it", async () => {
  const { model } = await standIn();
  const aside = '[a0p: from your memory]\n- 2026-01-05, /c/1, fact: "my kayak is yellow"';
  const prompt = [
    { role: "user", content: aside },
    { role: "assistant", content: "Noted." },
    { role: "user", content: "What colour is my kayak?" },
  ];
  expect((await ask(model, prompt, { remember: () => "" })).text).toContain('> "my kayak is yellow"');
});
