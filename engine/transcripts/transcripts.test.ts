import { describe, expect, it } from "vitest";
import { DIRECTIVE_NAMES } from "@/engine/edcm/directive";
import { evaluate } from "@/engine/edcm/evaluate";
import { METRIC_NAMES } from "@/engine/edcm/metric";
import { mean } from "@/engine/numbers";
import { seededRandom } from "@/engine/random";
import { HEALTHY, TROUBLED, toTurns } from "@/tests/support/edcm-scripts";
import { BranchScan } from "./branch-scan";
import { SERIES_POINTS, sumUp } from "./report";
import { foldSlug, slugFor } from "./slug";

function read(texts, { id = "c", fileIds = ["f"], start = 0, stretchTurns = 3, ...options } = {}) {
  const branch = { conversationId: id, ids: texts.map((_, at) => `m${at}`), stretchTurns };
  const scan = new BranchScan(branch, { window: 32, thresholds: {}, ...options });
  for (const [at, { actor, text }] of toTurns(texts).entries())
    scan.add({ role: actor, text, at: start + at });
  return { ...scan.end(), fileIds };
}

const SCRIPTS = [...Object.values(TROUBLED).flatMap(Object.values), ...Object.values(HEALTHY)];
const CALM = ["What is rain?", "Falling water."];
const ANGRY = ["This is ridiculous, you useless idiot.", "One moment."];

describe("a scan", () => {
  it.each([1, 2, 3, 4])("gives what evaluating after every turn gives (seed %i)", async (seed) => {
    const random = seededRandom(`scan ${seed}`);
    const texts = Array.from({ length: 8 }, () => [
      ...SCRIPTS[Math.floor(random() * SCRIPTS.length)],
      "I see.",
    ]).flat();
    const window = [32, 32, 8, 2][seed - 1];
    const each = texts.map((_, at) => evaluate({ turns: toTurns(texts.slice(0, at + 1)), window }));
    const report = await sumUp([read(texts, { window })]);

    expect(report.turns).toBe(texts.length);
    for (const name of METRIC_NAMES) {
      const values = each.flatMap(({ metrics }) => (metrics[name].applicable ? metrics[name].value : []));
      expect(report.metrics[name]).toEqual(
        values.length > 0
          ? { turns: values.length, average: expect.closeTo(mean(values), 3), peak: Math.max(...values) }
          : { turns: 0, average: null, peak: null },
      );
    }
    for (const name of DIRECTIVE_NAMES) {
      const fired = each.filter(({ directives }, at) => at % 2 === 0 && directives.includes(name));
      expect(report.directives[name]).toBe(fired.length);
    }
  });

  it("flags every troubled script, for its own reason", async () => {
    for (const [directive, scripts] of Object.entries(TROUBLED))
      for (const texts of Object.values(scripts))
        expect(read(texts).passages.map((each) => each.directive)).toContain(directive);
  });

  it("makes one passage of a run of turns, and names the messages that it quotes", async () => {
    const report = await sumUp([read([...CALM, ...ANGRY, ...ANGRY, ...CALM, ...CALM], { start: 1000 })]);
    expect(report.directives.INTENSITY_CALM).toBe(2);
    const heated = report.passages.filter(({ directive }) => directive === "INTENSITY_CALM");
    expect(heated).toHaveLength(1);
    expect(heated[0].at).toBe(1000 + Number(heated[0].messageId.slice(1)));
    expect(heated[0].evidence[0]).toEqual({ messageId: "m2", actor: "user", words: ANGRY[0], why: "heated" });
  });

  it("holds a rule beyond the window, and flags a last answer that nobody replied to", async () => {
    const texts = [
      'Never use the word "delve".',
      "Fine.",
      ...Array(30).fill(CALM).flat(),
      "Owls?",
      "Let us delve.",
    ];
    const { passages, directives } = await sumUp([read(texts, { thresholds: { DISSONANCE_HALT: null } })]);
    expect(directives.CONSTRAINT_REFOCUS).toBe(0);
    expect(passages).toMatchObject([
      { messageId: "m63", evidence: [{ messageId: "m0" }, { messageId: "m63" }] },
    ]);
  });
});

it("a report of many conversations loses no turn, and keeps its series in order", async () => {
  const readings = Array.from({ length: 1200 }, (_, at) =>
    read(at < 600 ? CALM : ANGRY, {
      id: `c${at}`,
      start: at * 10,
      stretchTurns: 1,
      fileIds: at < 600 ? ["both"] : ["both", "late"],
    }),
  );
  const { series, files, passages, flagged } = await sumUp(readings);
  expect(series).toHaveLength(SERIES_POINTS);
  expect(series.reduce((sum, { turns }) => sum + turns, 0)).toBe(2400);
  expect(series.slice(1).every(({ from }, at) => from > series[at].to)).toBe(true);
  expect([series[0].flagged, series.at(-1).flagged > 0, flagged]).toEqual([0, true, 600]);
  expect(files).toMatchObject([
    { id: "both", conversations: 1200 },
    { id: "late", turns: 1200, flagged: 600 },
  ]);
  expect(passages.map(({ conversationId }) => conversationId)).toEqual([
    "c1199",
    "c1198",
    "c1197",
    "c1196",
    "c1195",
  ]);
});

describe("a slug", () => {
  it.each([
    ["Support chats, 2025!", "support-chats-2025"],
    ["客服记录", "客服记录"],
    ["Чаты Ивана", "чаты-ивана"],
    ["हिन्दी चैट", "हिन्दी-चैट"],
    ["Cafe\u0301 ＡＢ", "café-ab"],
    ["../..", "source"],
    ["❤️", "source"],
    ["All", "all-2"],
  ])("of %s is %s", (name, slug) => expect(slugFor(name, [])).toBe(slug));

  it("is never given twice, and is found again as it is", () => {
    const random = seededRandom("slugs");
    const pieces = [..."aA2- /%.İßΣς客😀\u0301\u200dﬁ", "all", "-2", "x".repeat(47)];
    const taken = [];
    for (let count = 0; count < 600; count++) {
      const name = Array.from(
        { length: 1 + (count % 4) },
        () => pieces[Math.floor(random() * pieces.length)],
      ).join("");
      const slug = slugFor(name, taken);
      expect(["all", ...taken]).not.toContain(slug);
      expect(slug).toMatch(/^[\p{L}\p{N}][\p{L}\p{M}\p{N}-]{0,55}$/u);
      expect(foldSlug(slug)).toBe(slug);
      taken.push(slug);
    }
  });
});
