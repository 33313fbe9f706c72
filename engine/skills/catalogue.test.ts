import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { estimateTokens } from "@/engine/context/estimate-tokens";
import { describeSkills, pickSkills } from "./bring-skills";
import { catalogueOf, matchSkills, miscallIn, searchCatalogue } from "./catalogue";
import { findSkillFolders } from "./folders";

const skill = (name, description, metadata = {}) => ({
  id: name,
  name,
  status: "approved",
  inForce: { version: 1, description, metadata },
});

const catalogue = catalogueOf([
  skill("loaf", "Bake sourdough bread from a starter. NOT for: pizza dough or pastry."),
  skill("standup", "Team notes.", { triggers: '["what should I say", "daily résumé", "c++", "朝会"]' }),
  skill("sheets", "Tidy tables.", { domains: "*.CSV, https://www.example.com/x, Tax Return" }),
  skill("deploy", "Ship the release to production.", { "disable-model-invocation": "true" }),
  skill("tianqi", "查询城市的天气预报"),
  { id: "waiting", name: "waiting", status: "pending", inForce: undefined },
]);

const match = (request, around = {}) =>
  matchSkills(catalogue, request, { filenames: [], ...around }).map(({ name, by }) => `${name} by ${by}`);

describe("triggers", () => {
  it.each([
    ["I'm baking bread tonight", ["loaf by meaning"]],
    ["Is bread healthy?", []],
    ["pizza dough and pastry", []],
    ["明天北京的天气预报", ["tianqi by meaning"]],
    ["What should I say today?", ["standup by keyword"]],
    ["write the DAILY resumes", ["standup by keyword"]],
    ["say something", []],
    ["vitamin C", []],
    ["help with C++", ["standup by keyword"]],
    ["今日の朝会について", ["standup by keyword"]],
    ["open report.csv.", ["sheets by domain"]],
    ["see https://docs.example.com/a", ["sheets by domain"]],
    ["see notexample.com and example.com.test", []],
    ["ship the release to production", []],
    ["/deploy", ["deploy by name"]],
    ["/Deploy: after baking bread, with a.csv", ["deploy by name", "sheets by domain"]],
    ["/deploy/notes is a folder", []],
    ["/waiting", []],
  ])("%s", (request, expected) => expect(match(request)).toEqual(expected));

  it("knows a domain by the project and by attached files", () => {
    expect(match("go on", { project: "tax return" })).toEqual(["sheets by domain"]);
    expect(match("go on", { filenames: ["Q3 figures.CSV"] })).toEqual(["sheets by domain"]);
  });

  it("asks more of a long request", () => {
    const filler = Array.from({ length: 60 }, (_, at) => `topic${at}`).join(" ");
    expect(match(`${filler} baking bread`)).toEqual([]);
  });

  it.each([
    ["/waiting now", "pending"],
    ["/nothing", "unknown"],
    ...["/deploy", "/tmp is full", "/etc/hosts", "/notes.txt is gone", "// a comment", "a /b", "/ 2"].map(
      (text) => [text, undefined],
    ),
  ])("tells of %s: %s", (request, status) =>
    expect(miscallIn(catalogue, request, true)?.status).toBe(status),
  );

  it("searches only what the agent may choose", () => {
    expect(searchCatalogue(catalogue, "bread, release, waiting").map(({ name }) => name)).toEqual(["loaf"]);
  });
});

it("never brings more than there is room for, and accounts for every skill", () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 4000 }), { minLength: 1, maxLength: 3 });
  const property = fc.property(sizes, fc.integer({ min: 0, max: 6000 }), (words, room) => {
    const found = words.map((count, at) => ({
      id: `${at}`,
      name: `s${at}`,
      version: 1,
      by: "keyword",
      description: "d",
      body: "Word ".repeat(count),
      files: 0,
    }));
    const chosen = pickSkills({ found }, room);
    const texts = describeSkills({ found }, chosen).map(({ text }) => text);
    expect(texts.reduce((sum, text) => sum + estimateTokens(text), 0)).toBeLessThanOrEqual(room);
    expect(chosen.brought.length + (chosen.leftOut?.length ?? 0)).toBe(found.length);
    expect(texts.filter((text) => text.includes("left out here")).length).toBe(
      chosen.brought.filter(({ cutTo }) => cutTo).length,
    );
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

it("gives each file to the nearest skill above it", () => {
  const paths = [
    "README.md",
    "a/b/SKILL.md",
    "a/b/x/y.py",
    "a/b/in/skill.md",
    "a/b/in/z",
    "a/bc",
    ".hub/q/SKILL.md",
  ];
  const folders = findSkillFolders(paths.map((path) => ({ path })));
  expect(folders.map(({ path, others }) => [path, others.map((other) => other.path)])).toEqual([
    ["a/b", ["x/y.py"]],
    ["a/b/in", ["z"]],
  ]);
});
