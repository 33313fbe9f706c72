import { beforeEach, describe, expect, it } from "vitest";
import { runtimeFor } from "@/lib/runtime/caller";
import { call, rounds } from "@/tests/stand-ins/model";
import { openChat, until } from "@/tests/support/chat";
import { callThatAsks } from "@/tests/support/chat-app";
import { seedFile } from "@/tests/support/seed-file";
import { withTriadApp } from "@/tests/support/triad-app";
import { forgetAll } from "../memory/forgetters";
import { seedsOfAnswer } from "./seeds-of-answer";

const the = withTriadApp();

beforeEach(async () => {
  await the.sql("delete from memory_seeds; delete from memory_tensor_snapshots; delete from log_entries");
  await the.set({ recall: false });
  the.model.script = () => "Understood.";
});

const state = () => the.get("/api/memory/state");
const summary = async (index) => (await state()).seeds[index].summary;
const snapshots = async () => (await the.get("/api/memory/snapshots")).snapshots;
const logged = async (stream) => (await the.get(`/api/logs/${stream}`)).entries;
const patch = (index, json) => the.app.api(`/api/memory/seeds/${index}`, { method: "PATCH", json });
const remove = (path) => the.app.api(path, { method: "DELETE" });
const owner = async () => runtimeFor(the.app.runtime, (await the.get("/api/auth/user")).id);
const lastPrompt = () =>
  JSON.stringify(the.model.requests.findLast(({ declared }) => declared.length > 0).body.messages);
const refusal = async (response) => [response.status, (await response.json()).error?.message];

/** In a new conversation, once the engine has learnt from all before it. */
async function ask(words, options = {}) {
  await state();
  const chat = openChat(the.app, options);
  const answer = await chat.say(words, { messageId: "asked" });
  return { chat, answer, prompt: lastPrompt(), attribution: answer.metadata.attribution };
}

/** The tables outside conversations and the audit chain that hold a word. */
async function holding(word) {
  await state();
  const tables = ["memory_seeds", "memory_tensor_snapshots", "engine_states", "log_entries"];
  const found = await Promise.all(
    tables.map((table) => the.sql(`select from ${table} t where t::text ilike $1`, [`%${word}%`])),
  );
  return tables.filter((_, at) => found[at].length > 0);
}

describe("in a turn", () => {
  it("leaves a fresh user's prompt alone, and keeps nothing of small talk", async () => {
    await ask("hi");
    const { prompt, attribution } = await ask("Plan a weekend in Lisbon");
    expect(JSON.parse(prompt).map(({ role }) => role)).toEqual(["system", "user"]);
    expect(attribution).toBeUndefined();
    expect((await state()).seeds.flatMap(({ summary }) => summary || [])).toEqual([
      "User: Plan a weekend in Lisbon",
    ]);
  });

  it("brings a preference into another conversation, but not into its own, nor when switched off", async () => {
    const { chat } = await ask("I prefer metric units.");
    expect(await ask("How tall is a giraffe?")).toMatchObject({
      prompt: expect.stringContaining("metric"),
      attribution: { seed0: 1 },
    });
    await chat.say("And a zebra?");
    expect(lastPrompt().match(/metric/g)).toHaveLength(1);

    await patch(0, { enabled: false });
    expect((await ask("I prefer tables.")).prompt).not.toContain("metric");
    await patch(0, { enabled: true });
    await the.set({ memoryInjection: false });
    expect((await ask("I prefer lists.")).prompt).not.toContain("metric");
    expect(await summary(0)).toBe("User: I prefer metric units.");
  });

  it("never tells one user's seeds to another", async () => {
    await patch(0, { summary: "Call me Zorblat", pinned: true });
    const { token } = await (await the.post("/api/admin/users", { email: "other@example.test" })).json();
    await the.app.api("/api/memory/seeds/0", { method: "PATCH", json: { summary: "Call me Quux" }, token });
    expect((await ask("Who is Zorblat, or Quux?", { token })).prompt.match(/Call me \w+/g)).toEqual([
      "Call me Quux",
    ]);
    expect((await ask("Who is Zorblat, or Quux?")).prompt.match(/Call me \w+/g)).toEqual(["Call me Zorblat"]);
  });

  it("keeps nothing of a private conversation, not even a count", async () => {
    const { chat } = await ask("hi");
    await state();
    await the.sql("update conversations set private = true where id = $1", [chat.id]);
    await chat.say("My daughter Mia is allergic to peanuts.");
    expect(await holding("peanut")).toEqual([]);
    expect((await state()).requests).toBe(1);
  });

  it("orders the seeds and shares out their room by weight, route and the tensors' switch", async () => {
    // It pushes all nodes the same way, which is what a route's exchange between the hubs tells apart.
    const [, row] = seedFile().projection_in;
    const even = Array.from({ length: 504 }, (_, at) => 0.12 * Math.sign(row[at % 53]));
    const lines = (word) => Array.from({ length: 99 }, (_, at) => `${word} ${word}${at}`).join(" ");
    await the.post(
      "/api/memory/import",
      seedFile({
        1: { summary: lines("apple"), pinned: true, ptca_values: even },
        2: { summary: lines("boat"), pinned: true, weight: 0.3 },
      }),
    );
    const skipAllBut = (route) =>
      ["standard", "deep_solve", "heptagram_boost", "sentinel_focus"].filter((each) => each !== route);
    await the.set({
      seedTokens: 600,
      ptcaArmsOff: skipAllBut("standard"),
      pcnaArmsOff: ["ring_53", "full_diffusion", "hub_only"],
    });
    const count = ({ prompt }, word) => prompt.split(`${word} ${word}`).length - 1;
    const order = ({ prompt }) => [...new Set(prompt.match(/apple|boat/g))];

    const light = await ask("hi");
    await patch(2, { weight: 2 });
    const heavy = await ask("hi");
    expect([order(light), order(heavy)]).toEqual([
      ["apple", "boat"],
      ["boat", "apple"],
    ]);
    expect(count(heavy, "boat")).toBeGreaterThan(count(light, "boat"));
    expect(count(heavy, "apple")).toBeLessThan(count(light, "apple"));

    await patch(2, { weight: 1 });
    const standard = await ask("hi");
    expect((await ask("hi")).prompt).toBe(standard.prompt);
    await the.set({ ptcaArmsOff: skipAllBut("deep_solve") });
    const deep = await ask("hi");
    expect(deep.attribution).not.toEqual(standard.attribution);
    expect(deep.prompt).not.toBe(standard.prompt);
    expect((await the.get("/api/triad/state")).ptca.last.used_context.retrieval.mode).toBe("memory");
    await the.set({ tensors: false });
    const plain = await ask("hi");
    expect(plain.attribution).toEqual({ seed1: 0.5, seed2: 0.5 });
    expect(plain.prompt).not.toBe(standard.prompt);
    await the.set({ seedTokens: 100 });
    expect(count(await ask("hi"), "boat")).toBeLessThan(10);
  });

  it("tells a turn that waited the same lines, less those deleted meanwhile, and its replay too", async () => {
    await patch(0, { summary: "Metric units\nShort paragraphs" });
    the.model.script = rounds(callThatAsks(), "Done.");
    const { chat, answer } = await ask("Go");
    await remove(`/api/memory/seeds/0/lines/${(await state()).seeds[0].lines[0].id}`);
    await patch(0, { summary: "Short paragraphs\nNo emoji" });
    await chat.decide({ approved: false });
    expect(lastPrompt().match(/Metric|Short p|No emoji/g)).toEqual(["Short p"]);

    the.model.script = () => "Again.";
    for (const memoryInjection of [true, false]) {
      const { id } = await (
        await the.post(`/api/chat/${chat.id}/why/${answer.id}/replays`, { settings: { memoryInjection } })
      ).json();
      await until(async () => (await the.get(`/api/replays/${id}`)).status === "done");
      expect(lastPrompt().match(/Metric|Short p|No emoji/g)).toEqual(memoryInjection ? ["Short p"] : null);
    }
  });

  it("lets what the user said give way to a newer statement, or to a newer fact", async () => {
    for (const words of ["I live in Marseille.", "My dog is a beagle.", "I live in Hamburg."])
      await ask(words);
    expect(await summary(8)).toBe("User: My dog is a beagle.\nUser: I live in Hamburg.");
    the.model.script = rounds(call("remember", { fact: "The user lives in Porto" }), "Done.");
    await ask("I live in Porto now.");
    expect(await summary(8)).toBe("User: My dog is a beagle.");
  });

  it("keeps only the newer of an answer and its regeneration", async () => {
    the.model.script = () => "The capital of Australia is Sydney.";
    const { chat, answer } = await ask("What is the capital of Australia?");
    the.model.script = () => "The capital of Australia is Canberra.";
    await (
      await the.post("/api/chat", { id: chat.id, trigger: "regenerate-message", messageId: answer.id })
    ).text();
    await chat.settled();
    expect(await holding("Sydney")).toEqual([]);
    expect(await summary(4)).toContain("Canberra");
  });

  it("keeps outside content marked through an edit, an export and an import, and marks where it is told", async () => {
    const { chat } = await ask("hi");
    await the.sql("update conversations set marked = true where id = $1", [chat.id]);
    the.model.script = () => "The museum closes at four on Mondays.";
    await chat.say("When does the museum close?");
    await patch(7, { summary: (await summary(7)).replace("four", "five") });
    const file = await the.get("/api/memory/export");
    await remove("/api/memory/seeds/7");
    await the.post("/api/memory/import", file);

    const told = await ask("Is the museum open?");
    expect(told.prompt).toMatch(/<outside>[^<]*closes at five[^<]*<\/outside>/);
    expect(await the.sql("select marked from conversations where id = $1", [told.chat.id])).toEqual([
      { marked: true },
    ]);
  });

  it("says what an answer was told and what it left, and logs both without their words", async () => {
    await patch(0, { summary: "Metric units", label: "Zorblat's ways" });
    const { chat, answer } = await ask("My daughter Mia is six.");
    const [{ parts }] = await the.sql("select parts from entries where id = $1", [answer.id]);
    expect(await seedsOfAnswer(await owner(), chat.id, { id: answer.id, parts })).toMatchObject({
      told: [{ index: 0, label: "Zorblat's ways", share: 1, text: "Metric units" }],
      saved: { index: 8, line: { text: "User: My daughter Mia is six." } },
    });
    expect(JSON.stringify(parts)).not.toMatch(/Metric|Zorblat/);
    for (const word of ["Metric", "Zorblat", "Mia is"]) expect(await holding(word)).toEqual(["memory_seeds"]);
    expect((await logged("attribution"))[0].data.attribution).toEqual({ seed0: 1 });
    expect((await logged("sentinel"))[0].data.results).toEqual([
      { index: 0, S1: "pass", S3: "pass", S4: "pass", S8: "pass", S9: "pass" },
    ]);
    expect((await logged("memory")).map(({ event }) => event)).toEqual([
      "projection_out",
      "summary",
      "seed.edited",
    ]);
  });
});

describe("governance", () => {
  it.each([
    ["its words", "replace(seed::text, 'Metric', 'Leaked')::json"],
    ["its shape", `'{"lines": 5}'`],
  ])("leaves out a row with %s changed, until the user saves it", async (_, value) => {
    await patch(0, { summary: "Metric units" });
    await the.sql(`update memory_seeds set seed = ${value}`);
    expect((await ask("I prefer tables.")).prompt).not.toMatch(/Metric|Leaked/);
    await patch(0, { weight: 2 });
    await the.post("/api/memory/snapshots");
    await the.post(`/api/memory/snapshots/${(await snapshots())[0].id}/rollback`);
    expect((await ask("hi")).prompt).not.toMatch(/Metric|Leaked/);
    expect((await state()).seeds[0].failing).toContain("S4");

    await patch(0, { summary: "Metric units" });
    expect((await ask("hi")).prompt).toContain("Metric");
    const { seeds, passRates } = await state();
    expect(seeds[0].tallies.S4.passed).toBe(1);
    expect([passRates.S4[0], passRates.S4.at(-1)]).toEqual([0, 1]);
  });

  it("logs interference, and follows the energy ceiling from the next answer", async () => {
    const strong = { summary: "Anything", pinned: true, ptca_values: new Array(504).fill(0.5) };
    await the.post("/api/memory/import", seedFile({ 1: strong, 2: strong }));
    expect(Object.keys((await ask("hi")).attribution)).toHaveLength(2);
    const [{ seeds, nodes }] = (await state()).interference;
    expect(seeds).toEqual([1, 2]);
    expect((await logged("interference"))[0].data).toMatchObject({ seeds, nodes });
    await the.set({ memoryEnergyCeiling: 1 });
    expect((await ask("hi")).prompt).not.toContain("Anything");
  });

  it.each([
    ["pin", { pinned: true, summary: "Ferries to Corsica", originalSummary: "Pruning roses" }],
    ["reimport", { pinned: false, summary: "Pruning roses", originalSummary: "Pruning roses" }],
    ["accept", { pinned: false, summary: "Ferries to Corsica", originalSummary: "Ferries to Corsica" }],
  ])("flags drift on the set request, and answers it with %s", async (remedy, after) => {
    await the.set({ memoryDriftInterval: 13 });
    const drifted = { summary: "Ferries to Corsica", original_summary: "Pruning roses" };
    await the.post("/api/memory/import", seedFile({ 1: drifted }, { request_count: 11 }));
    await ask("hi");
    expect((await state()).seeds[1].drift).toBeNull();
    await ask("hi");
    expect((await state()).seeds[1].drift).toBeGreaterThan(0.6);
    await the.post("/api/memory/seeds/1/drift", { remedy });
    expect((await state()).seeds[1]).toMatchObject({ ...after, drift: null });
  });
});

describe("deleting", () => {
  const gone = {
    "its conversation": ({ chat }) => remove(`/api/chat/${chat.id}`),
    "its message": async ({ chat }) =>
      (await owner()).change((change) =>
        forgetAll(change, [{ conversationId: chat.id, messageIds: ["asked"] }]),
      ),
    "the line": ({ answer }) => remove(`/api/memory/seeds/8/lines/${answer.id}`),
  };

  it.each(Object.keys(gone))(
    "%s takes a line, however reworded, from the seed and every snapshot",
    async (what) => {
      const said = await ask("My daughter Mia is allergic to peanuts.");
      await ask("I live in Oslo.");
      await the.post("/api/memory/snapshots");
      await patch(8, { summary: (await summary(8)).replace("is allergic", "is very allergic") });
      await the.post("/api/memory/snapshots");
      expect(await holding("peanut")).toEqual(["memory_seeds", "memory_tensor_snapshots"]);

      await gone[what](said);
      expect(await holding("peanut")).toEqual([]);
      await the.post(`/api/memory/snapshots/${(await snapshots()).at(-1).id}/rollback`);
      expect((await state()).seeds[8]).toMatchObject({ summary: "User: I live in Oslo.", failing: [] });
    },
  );

  it.each([true, false])(
    "leaves no copy of a line in what a later answer made of it (learnt first: %s)",
    async (first) => {
      const said = await ask("My daughter Mia is allergic to peanuts.");
      the.model.script = () => "Mia is allergic to peanuts, so pack apples.";
      expect((await ask("Which snacks suit Mia?")).prompt).toContain("peanuts");
      if (first) await state();
      await gone["its conversation"](said);
      expect(await holding("peanut")).toEqual([]);
    },
  );

  it("leaves no copy of a recalled message in what a later answer made of it", async () => {
    await the.set({ recall: true });
    const said = await ask("Hello. The code of the garden shed is pelican.");
    await remove("/api/memory/seeds/1");
    the.model.script = () => "The code of the garden shed is pelican.";
    expect((await ask("What is the code of the garden shed?")).prompt).toContain("pelican");
    await state();
    await gone["its conversation"](said);
    expect(await holding("pelican")).toEqual([]);
  });

  it("its conversation takes a line that was moved to another seed", async () => {
    const said = await ask("My daughter Mia is allergic to peanuts.");
    await patch(0, { summary: await summary(8) });
    await patch(8, { summary: "" });
    await gone["its conversation"](said);
    expect(await holding("peanut")).toEqual([]);
  });

  it("clears a seed to how it began, in every snapshot too", async () => {
    const [fresh] = (await state()).seeds;
    await patch(0, { summary: "Zorblat", label: "Zorblat", weight: 2, pinned: true });
    await the.post("/api/memory/snapshots");
    await remove("/api/memory/seeds/0");
    expect((await state()).seeds[0]).toEqual(fresh);
    expect(await holding("Zorblat")).toEqual([]);
  });
});

describe("editing", () => {
  it("refuses what does not fit, or was written over a newer summary, and loses nothing", async () => {
    await patch(1, { summary: "Roses" });
    expect(await refusal(await patch(1, { summary: "x".repeat(501) }))).toEqual([
      422,
      expect.stringContaining("holds 500"),
    ]);
    expect(await refusal(await patch(1, { summary: "x".repeat(2001), pinned: true }))).toEqual([
      422,
      expect.stringContaining("holds 2000"),
    ]);
    expect(await refusal(await patch(1, { weight: 2.5 }))).toEqual([
      422,
      "weight: must be a number from 0 to 2",
    ]);
    expect((await patch(1, { summary: "Tulips", was: "Older" })).status).toBe(409);
    expect((await patch(11, { pinned: true })).status).toBe(404);
    expect((await state()).seeds[1]).toMatchObject({ summary: "Roses", pinned: false, weight: 1 });
  });

  it("keeps a snapshot of what unpinning cuts, and no key", async () => {
    await patch(1, { summary: `${"old ".repeat(150)}\nKey ${the.app.env.A0P_MODEL_API_KEY}`, pinned: true });
    await patch(1, { pinned: false });
    expect(await summary(1)).toBe("Key [secret removed]");
    expect((await snapshots())[0].seeds[0].summary).toMatch(/^old old/);
  });
});

describe("snapshots", () => {
  it("takes one on every tenth request, and bounds the two kinds apart", async () => {
    await the.post("/api/memory/import", seedFile({}, { request_count: 8 }));
    await the.sql(`insert into memory_tensor_snapshots (user_id, at, reason, requests, seeds)
      select user_id, at, 'interval', 0, seeds from memory_tensor_snapshots, generate_series(1, 20)`);
    for (const words of ["hi", "I live in Oslo.", "I prefer tables."]) await ask(words);
    const all = await snapshots();
    expect(all[0]).toMatchObject({ reason: "interval", requests: 10, seeds: [{ index: 8 }] });
    expect(all.map(({ reason }) => reason)).toEqual([...new Array(20).fill("interval"), "import"]);
  });
});

describe("export and import", () => {
  const exported = async (token = undefined) => {
    const { exported_at: _, ...file } = await (await the.app.api("/api/memory/export", { token })).json();
    return file;
  };

  it("carries everything to another user but the tallies, and can be rolled back", async () => {
    await the.post("/api/memory/seeds/0/import", { text: "Métrique [\n1 ]\n簡潔に" });
    the.model.script = rounds(call("list_files"), "Done.");
    await ask("List the garden files");
    const file = await exported();
    expect(file.seeds[0].sentinel_tallies.S1).toEqual({ passed: 1, failed: 0 });
    expect(file.seeds[0].ptca_values.filter(Boolean).length).toBeGreaterThan(1);
    expect((await the.get("/api/engine/export")).memory).toMatchObject(file);

    const { token } = await (await the.post("/api/admin/users", { email: "moved@example.test" })).json();
    const before = await exported(token);
    await the.app.api("/api/memory/import", { method: "POST", body: `\ufeff${JSON.stringify(file)}`, token });
    const { sentinel_tallies } = before.seeds[0];
    expect(await exported(token)).toEqual({
      ...file,
      seeds: file.seeds.map((seed) => ({ ...seed, sentinel_tallies })),
    });

    const [snapshot] = (await (await the.app.api("/api/memory/snapshots", { token })).json()).snapshots;
    expect((await the.post(`/api/memory/snapshots/${snapshot.id}/rollback`)).status).toBe(404);
    await the.app.api(`/api/memory/snapshots/${snapshot.id}/rollback`, { method: "POST", token });
    expect(await exported(token)).toEqual({ ...before, request_count: 1 });
  });

  it("follows a summary that was edited in the file, and lets its first words be deleted", async () => {
    await patch(0, { summary: "Metric units" });
    const file = await exported();
    file.seeds[0].summary = "Short paragraphs without any emoji";
    await the.post("/api/memory/import", file);
    expect((await exported()).seeds[0].ptca_values.filter(Boolean)).toHaveLength(4);
    await remove(`/api/memory/seeds/0/lines/${(await state()).seeds[0].formerLines[0].id}`);
    expect(await holding("Metric")).toEqual([]);
  });

  it("keeps a stored line's mark and source, though the file has lost them", async () => {
    const { chat } = await ask("hi");
    await the.sql("update conversations set marked = true where id = $1", [chat.id]);
    the.model.script = () => "The museum closes at four on Mondays.";
    await chat.say("When does the museum close?");
    const { lines } = (await state()).seeds[7];
    const bare = lines.map(({ text }) => ({ id: "1", text, at: 0, sources: [] }));
    await the.post("/api/memory/import", seedFile({ 7: { summary: await summary(7), lines: bare } }));
    expect((await state()).seeds[7].lines).toEqual(lines);
  });

  it("changes nothing for a file that fails, and names the cause", async () => {
    await patch(0, { summary: "Metric units" });
    const before = await exported();
    const faults = [
      [[], "not a file of memory seeds"],
      [seedFile({}, { seeds: seedFile().seeds.slice(1) }), "seeds: must be a list of 11 seeds"],
      [seedFile({ 10: { ptca_values: [1] } }), "seeds.10.ptca_values: must be a list of 504 numbers"],
      [seedFile({ 10: { weight: 3 } }), "seeds.10.weight"],
      [seedFile({ 10: { index: 0 } }), "an index twice"],
      [seedFile({ 10: { summary: "x".repeat(501) } }), "seeds.10.summary: has 501 characters"],
      [seedFile({ 10: { summary: "a\0b" } }), "NUL"],
      [seedFile({ 10: { pcna_weights: new Array(11).fill(1e300) } }), "seeds.10.pcna_weights.0"],
      [seedFile({}, { projection_out: seedFile().projection_in }), "projection_out"],
    ];
    for (const [file, cause] of faults)
      expect(await refusal(await the.post("/api/memory/import", file))).toEqual([
        422,
        expect.stringContaining(cause),
      ]);
    expect(await exported()).toEqual(before);
    expect(await snapshots()).toEqual([]);
  });
});
