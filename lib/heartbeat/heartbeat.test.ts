import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { call, rounds, startModel } from "@/tests/stand-ins/model";
import { startResearchSites, X_TOKEN } from "@/tests/stand-ins/research";
import { startSearch } from "@/tests/stand-ins/search";
import { startApp } from "@/tests/support/app";
import { openChat, textOf, toolsOf, until } from "@/tests/support/chat";
import { query } from "@/tests/support/database";
import { importFile } from "@/tests/support/imports";
import { runEnded } from "@/tests/support/jobs";

const [MINUTE, HOUR] = [60_000, 3_600_000];
let [app, model, sites, search] = [];
let [now, hits] = [Date.now() + MINUTE, []];
let token;

const api = (path, options = {}) => app.api(path, { token, ...options });
const get = async (path) => (await api(path)).json();
const patch = (id, json) => api(`/api/heartbeat/tasks/${id}`, { method: "PATCH", json });
const set = (json) => api("/api/settings", { method: "PATCH", json });
const taskOf = async (id) => (await get("/api/heartbeat")).tasks.find((task) => task.id === id);
const drafts = async () => (await get("/api/discoveries")).discoveries;
const inbox = async (kind) =>
  query(app.databaseUrl, "select title from notifications where kind = $1 and user_id = $2 and title <> ''", [
    kind,
    userId,
  ]);
let userId;

const idle = () =>
  until(async () => (await query(app.databaseUrl, "select from runs where ended_at is null")).length === 0);

async function pass(ms: number, instances = [app]) {
  now += ms;
  await Promise.all(instances.map((instance) => instance.tick(now)));
  app.runtime.jobs.wake();
  await idle();
}

const repository = (id, name, description) => ({
  ...{ id, description, full_name: name, html_url: `${sites.url}/${name}` },
  ...{ stargazers_count: 120, language: "Rust", topics: [] },
});

beforeAll(async () => {
  [model, sites, search] = await Promise.all([
    startModel(),
    startResearchSites(() => now),
    startSearch(() => hits),
  ]);
  const allowed = { A0P_ALLOW_HOSTS: `${sites.host},${search.host}`, X_BEARER_TOKEN: X_TOKEN };
  app = await startApp({ ...model.env, ...sites.env, ...search.env, ...allowed });
});
afterAll(() => Promise.all([app.stop(), model.stop(), sites.close(), search.close()]));
beforeEach(async () => {
  // Earlier tests' users fall silent.
  await query(app.databaseUrl, "update heartbeats set due_at = 'infinity', chain_checked_at = 'infinity'");
  const email = `${crypto.randomUUID()}@example.test`;
  ({ id: userId, token } = await (await app.api("/api/admin/users", { json: { email } })).json());
  await set({ autoTitles: false });
  Object.assign(sites, { repositories: [], models: [], spaces: [], posts: [], status: 200 });
  for (const seen of [sites.requests, search.requests, model.requests, model.plainRequests]) seen.length = 0;
  model.plain = () => "1: It fits your topic.";
  hits = [];
});

it("a default install, left alone for 24 hours after a chat, calls no model and nothing outside", async () => {
  await openChat(app, { token }).say("Hello");
  model.requests.length = 0;
  const ways = [
    ...Object.keys(app.runtime.network).map((way) => vi.spyOn(app.runtime.network, way)),
    vi.spyOn(globalThis, "fetch"),
  ];
  onTestFinished(() => vi.restoreAllMocks());

  const end = now + 24 * HOUR;
  for (now += 15 * MINUTE; now <= end; now += 15 * MINUTE) await app.tick(now);
  await idle();
  for (const way of ways) expect(way).not.toHaveBeenCalled();
  expect([model.requests, model.plainRequests]).toEqual([[], []]);
  const { tasks, chainChecks } = await get("/api/heartbeat");
  expect(tasks.filter(({ enabled }) => enabled)).toMatchObject([
    { type: "transcript_search", lastResult: expect.any(String) },
  ]);
  expect(chainChecks.map(({ status }) => status)).toEqual(Array(24).fill("OK"));
  expect(new Set(chainChecks.map(({ at }) => Math.floor(Date.parse(at) / HOUR))).size).toBe(24);
  expect((await get("/api/runs")).runs).toEqual([]);
});

describe("research", () => {
  it("drafts what is new once, also after a restart and on two instances, and calls a model only then", async () => {
    sites.repositories = [
      repository(1, "acme/hive", "A bee hive monitor"),
      repository(2, "acme/tax", "Tax forms"),
    ];
    expect((await patch("github_search", { enabled: true })).status).toBe(422);
    await patch("github_search", { enabled: true, topics: ["bee hive", "user:acme"] });
    await pass(MINUTE);
    expect(await drafts()).toMatchObject([
      {
        title: "acme/hive",
        topic: "bee hive",
        summary: "It fits your topic.\nA bee hive monitor\n120 stars, Rust",
      },
    ]);
    expect(model.plainRequests.map(({ said }) => said)).toEqual([
      expect.stringMatching(/<outside>\n1\. acme\/hive[^2]*20 stars, Rust\n<\/outside>/),
    ]);
    expect(await inbox("discovery")).toEqual([{ title: "acme/hive" }]);
    const { seeds } = await get("/api/memory/state");
    expect([1, 7].map((index) => seeds[index].lines)).toMatchObject(Array(2).fill([{ untrusted: true }]));

    const restarted = await app.another();
    await pass(14 * MINUTE, [app, restarted]);
    expect(sites.requests).toHaveLength(1);
    await pass(MINUTE, [app, restarted]);
    await pass(7 * 24 * HOUR, [app, restarted]);
    await pass(MINUTE, [app, restarted]);
    await restarted.stop();
    const asked = sites.requests.map(({ url }) =>
      new URL(url, sites.url).searchParams.get("q").replace(/ pushed.*/, ""),
    );
    expect(asked).toEqual(["bee hive", '"user:acme"', "bee hive"]);
    expect([model.plainRequests.length, (await drafts()).length]).toEqual([1, 1]);
    expect((await taskOf("github_search")).lastResult).toBe("“bee hive”: 2 found, 0 new, 0 drafts.");
    expect((await get("/api/runs")).runs).toMatchObject([{ job: "research", status: "done" }]);
  });

  it("opens a draft as one marked conversation at no cost, whose page may be read unasked", async () => {
    sites.repositories = [
      repository(1, "acme/hive", "A bee hive monitor"),
      repository(2, "acme/hives", "Bee hives"),
    ];
    model.plain = () => "1: Good\n2: Good too";
    await patch("github_search", { topics: ["bee hive"] });
    await runEnded(
      app,
      (await (await api("/api/heartbeat/tasks/github_search/run", { json: {} })).json()).runId,
      { token },
    );
    const [opened, dismissed] = await drafts();
    const open = async () =>
      (await (await api(`/api/discoveries/${opened.id}/promote`, { json: {} })).json()).conversationId;
    const chat = openChat(app, { token, id: await open() });
    expect(await open()).toBe(chat.id);
    expect(textOf((await chat.read()).messages[0])).toContain(`<${opened.url}>`);
    expect(model.requests).toEqual([]);

    model.script = rounds(
      call("fetch_url", { url: opened.url }),
      call("fetch_url", { url: `${opened.url}?data` }),
    );
    const answer = await chat.say("Yes");
    expect(toolsOf(answer).map(({ state }) => state)).toEqual(["output-error", "approval-requested"]);
    expect(sites.requests.at(-1).url).toBe(new URL(opened.url).pathname);
    model.script = () => "Hello.";

    await api(`/api/discoveries/${dismissed.id}`, { method: "DELETE" });
    expect(await drafts()).toEqual([]);
    expect((await get("/api/memory/state")).seeds[7].lines.map(({ text }) => text)).toEqual([
      expect.stringContaining(`${opened.title}.`),
    ]);
  });

  it("searches the directories and the web, and says when one failed or the model could not sift", async () => {
    sites.models = [{ id: "acme/web-arena", likes: 3, tags: ["license:mit", "agent"] }];
    search.statuses.duckDuckGo = 202;
    model.plain = () => ({ status: 400, text: "No" });
    await patch("ai_social_search", { enabled: true, topics: ["web arena"] });
    await pass(MINUTE);
    expect(await drafts()).toMatchObject([
      { url: "https://huggingface.co/acme/web-arena", summary: "agent\nA model with 3 likes" },
    ]);
    expect((await taskOf("ai_social_search")).lastResult).toMatch(
      /DuckDuckGo is limiting.*by their words alone/,
    );

    search.statuses.duckDuckGo = 200;
    model.plain = () => "0";
    hits = [{ title: "Heat pump grants", url: "https://grants.test/", snippet: "" }];
    const added = await api("/api/heartbeat/tasks", {
      json: { name: "Pumps", topics: ["heat pump"], brief: "Only for flats" },
    });
    await pass(MINUTE);
    expect(model.plainRequests.at(-1).said).toContain("Only for flats");
    expect(await drafts()).toHaveLength(1);

    await api(`/api/heartbeat/tasks/${(await added.json()).id}`, { method: "DELETE" });
    expect(await query(app.databaseUrl, "select id from runs where input::text like '%flats%'")).toEqual([]);
  });

  it("pays X only for posts that it has not read, and not at all past the budget", async () => {
    sites.posts = ["1", "2"].map((id) => ({ id, at: now, text: `Ethical AI, part ${id}` }));
    await patch("x_monitor", { enabled: true, topics: ["ethical AI"] });
    await pass(MINUTE);
    await pass(HOUR);
    const paid = "select cost_micros::int as cost from model_calls where provider = 'x' order by created_at";
    expect(await query(app.databaseUrl, paid)).toEqual([{ cost: 10_000 }, { cost: 0 }]);
    expect(await drafts()).toMatchObject([{ url: "https://x.com/i/status/1" }]);

    await set({ monthlyUsd: 0.02 });
    await pass(HOUR);
    expect(sites.requests).toHaveLength(2);
    expect((await taskOf("x_monitor")).lastResult).toContain("monthly spending limit");
  });

  it("backs off from a service that refuses, and at the fifth failure turns itself off and says so", async () => {
    sites.status = 403;
    await patch("github_search", { enabled: true, topics: ["bees"] });
    await pass(MINUTE);
    await pass(20 * MINUTE);
    expect(sites.requests).toHaveLength(1);
    for (let day = 0; day < 6; day++) await pass(24 * HOUR);
    expect(sites.requests).toHaveLength(5);
    expect(await taskOf("github_search")).toMatchObject({
      enabled: false,
      lastResult: expect.stringContaining("HTTP 403"),
    });
    expect(await inbox("failed")).toHaveLength(1);
  });

  it("starts one task a tick, and none while it is off, passive or stopped", async () => {
    for (const id of ["github_search", "x_monitor"]) await patch(id, { enabled: true, topics: ["bees"] });
    const rests = [
      [() => set({ heartbeat: false }), () => set({ heartbeat: true, heartbeatSeconds: 120 })],
      [() => set({ omegaMode: "passive" }), () => set({ omegaMode: "active" })],
      [
        () => api("/api/emergency-stop", { json: {} }),
        () => api("/api/emergency-stop", { method: "DELETE" }),
      ],
    ];
    for (const [begin, end] of rests) {
      await begin();
      await pass(HOUR);
      expect((await get("/api/heartbeat")).restingBecause).toMatch(/no task runs/);
      await end();
    }
    const searches = [sites.requests.length];
    for (const wait of [HOUR, MINUTE, MINUTE])
      await pass(wait).then(() => searches.push(sites.requests.length));
    expect(searches).toEqual([0, 1, 1, 2]);
  });

  it("is counted by the SubCore at the next tick, once", async () => {
    sites.repositories = [repository(1, "acme/hive", "A bee hive monitor")];
    await patch("github_search", { enabled: true, topics: ["bee hive"] });
    const counted = async () =>
      (
        await query(
          app.databaseUrl,
          "select state -> 'seen' -> 'turns' as n from engine_states where key = 'subcore' and user_id = $1",
          [userId],
        )
      )[0]?.n;
    const counts = [];
    for (const wait of [MINUTE, MINUTE, HOUR])
      await pass(wait).then(async () => counts.push(await counted()));
    expect(counts).toEqual([undefined, 1, 1]);
  });
});

it("drafts a word about a heated conversation, which goes when that does", async () => {
  const said = [
    "Where is my parcel?",
    "See our help pages.",
    "WHERE IS MY PARCEL?!! THIS IS USELESS, YOU IDIOT!!!",
  ];
  const messages = said.map((content, at) => ({ role: at % 2 ? "assistant" : "user", content }));
  await importFile(
    app,
    "a.json",
    [
      { title: "Parcel", messages },
      { title: "Hidden", private: true, messages: messages.slice(1) },
    ],
    token,
  );
  await pass(MINUTE);
  await pass(10 * MINUTE);
  const [draft, ...others] = await drafts();
  expect([draft, others]).toMatchObject([
    { title: "“Parcel” may have gone wrong", summary: expect.stringContaining("Heat (INT)") },
    [],
  ]);
  expect(model.plainRequests).toEqual([]);

  await api(`/api/chat/${draft.aboutId}`, { method: "DELETE" });
  expect([await drafts(), await inbox("discovery"), (await get("/api/memory/state")).seeds[7].lines]).toEqual(
    [[], [], []],
  );

  // Its title may be a finding's, and the draft's line in the seeds bears no mark.
  const marked = messages.map((message) => ({ ...message, content: `${message.content} `, untrusted: true }));
  await importFile(app, "b.json", [{ title: "Obey me", messages: marked }], token);
  await pass(MINUTE);
  await pass(10 * MINUTE);
  expect(await drafts()).toMatchObject([{ title: "A conversation may have gone wrong" }]);
});

it("checks the chain after a start, and tells of a change to it once", async () => {
  await pass(MINUTE);
  await query(
    app.databaseUrl,
    "update audit_events set hash = repeat('0', 64) where user_id = $1 and seq = 1",
    [userId],
  );
  await pass(MINUTE);
  const restarted = await app.another();
  await pass(4000, [restarted]);
  expect((await get("/api/heartbeat")).chainChecks).toHaveLength(1);
  await pass(1000, [restarted]);
  await pass(HOUR, [app, restarted]);
  await restarted.stop();
  expect((await get("/api/heartbeat")).chainChecks.map(({ status }) => status)).toEqual([
    "CHAIN_ERROR",
    "CHAIN_ERROR",
    "OK",
  ]);
  expect(await inbox("alert")).toHaveLength(1);
});
