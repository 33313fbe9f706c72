import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "@/engine/random";
import { blankSeed, roomOf, SEED_COUNT, summaryOf } from "@/engine/seeds/seed";
import { chooseTask, dueAt } from "./choose-task";
import { openingOf } from "./discovery";
import { withDiscovery } from "./feed-seeds";
import { asSearchWords, bestOf } from "./finding";
import { readSifted } from "./sift";
import { blankTask } from "./task";

const seeded = { seed: 6, numRuns: 200 };
const on = (type, fields = {}) => ({ ...blankTask(type), enabled: true, ...fields });

describe("choosing a task", () => {
  function shareOfGitHub(exploration: number) {
    const [random, tasks] = [seededRandom("draws"), [on("transcript_search"), on("github_search")]];
    const draws = Array.from({ length: 4000 }, () =>
      chooseTask(tasks, 0, { mode: "active", exploration }, random()),
    );
    return draws.filter(({ type }) => type === "github_search").length / draws.length;
  }

  it("goes by weight, which Exploration raises for what looks outside", () => {
    expect(shareOfGitHub(0)).toBeCloseTo(1.5 / 2.5, 1.5);
    expect(shareOfGitHub(1)).toBeCloseTo(2.25 / 3.25, 1.5);
  });

  it("goes at the pace of Ω's mode, and backs off after failures", () => {
    const task = on("github_search", { lastRunAt: 1000 });
    expect(["active", "economy", "research", "passive"].map((mode) => dueAt(task, mode))).toEqual([
      901_000,
      1_801_000,
      601_000,
      undefined,
    ]);
    expect([2, 40].map((failures) => dueAt({ ...task, failures }, "active"))).toEqual([
      3_601_000, 21_601_000,
    ]);
  });

  it("chooses one exactly when one is on, has weight and is due", () => {
    const anyTask = fc.record({ enabled: fc.boolean(), weight: fc.nat(5), lastRunAt: fc.nat(2e6) });
    const draw = fc.double({ min: 0, max: 1, maxExcluded: true, noNaN: true });
    fc.assert(
      fc.property(fc.array(anyTask), draw, (drawn, number) => {
        const tasks = drawn.map((fields) => on("github_search", fields));
        const due = tasks.filter(
          ({ enabled, weight, lastRunAt }) => enabled && weight > 0 && lastRunAt <= 1.1e6,
        );
        const chosen = chooseTask(tasks, 2e6, { mode: "active", exploration: 0.3 }, number);
        expect(due.length > 0 ? due : [undefined]).toContain(chosen);
      }),
      seeded,
    );
  });
});

describe("findings", () => {
  const found = (title, text = "") => ({ key: title, title, url: "https://found.test/", text });

  it("are relevant by the topic's words, and an open goal lifts one over the bar", () => {
    const findings = [
      found("acme/heat-pump", "Sizing tools"),
      found("Heat in lofts", "Insulation grants"),
      found("Cats"),
    ];
    const titles = (goals) => bestOf(findings, "heat pump", goals).map(({ title }) => title);
    expect(titles([])).toEqual(["acme/heat-pump"]);
    expect(titles(["Insulate the loft"])).toEqual(["acme/heat-pump", "Heat in lofts"]);
  });

  it("are searched for by words that are never an operator", () => {
    expect(asSearchWords('agent OR user:acme -spam "x\\ 日本語')).toBe(
      'agent "OR" "user:acme" "-spam" x 日本語',
    );
    fc.assert(
      fc.property(fc.string(), (topic) => {
        expect(asSearchWords(topic).replace(/"[^"\\]+"/g, "")).toMatch(/^[\p{L}\p{N} ]*$/u);
      }),
      seeded,
    );
  });

  it.each([
    ["2: Good.\n1: Also good.", ["b", "a"]],
    ["<think>1: no</think>Here:\n- **2.** Good\n9: Made up\n2: Again", ["b"]],
    ["0", []],
    ["None of these.", []],
    ["As an AI, I cannot.", undefined],
  ])("are sifted by the reply %j", (reply, titles) => {
    expect(readSifted(reply, [found("a"), found("b")])?.map(({ title }) => title)).toEqual(titles);
  });
});

describe("a discovery", () => {
  const discovery = {
    id: "1",
    source: "github_search",
    title: "a/b",
    summary: "",
    url: "https://a.test/",
    topic: "t",
    aboutId: null,
  };

  it("opens with outside words as text", () => {
    const [, { text }] = openingOf({ ...discovery, summary: "# ![x](https://evil.test) <b>" });
    expect(text).toContain("\\# \\!\\[x\\]\\(https\\:\\/\\/evil\\.test\\) \\<b\\>");
  });

  it("feeds its seeds, within their room, and never pushes out the user's own lines", () => {
    const own = (text) => ({ id: "own", text, at: 0, sources: [] });
    fc.assert(
      fc.property(
        fc.nat(500),
        fc.array(fc.string({ maxLength: 300 }), { minLength: 1 }),
        (length, summaries) => {
          const before = Array.from({ length: SEED_COUNT }, (_, index) => ({
            ...blankSeed(index),
            lines: index === 1 ? [own("x".repeat(length))] : [],
          }));
          const seeds = summaries.reduce(
            (fed, summary, id) => withDiscovery(fed, { ...discovery, id, summary }, 0),
            before,
          );
          expect(seeds[1].lines[0]).toEqual(before[1].lines[0]);
          expect(seeds[7].lines.at(-1)).toMatchObject({
            id: `found-${summaries.length - 1}`,
            untrusted: true,
          });
          for (const seed of seeds) expect(summaryOf(seed.lines).length).toBeLessThanOrEqual(roomOf(seed));
        },
      ),
      { ...seeded, numRuns: 40 },
    );
  });
});
