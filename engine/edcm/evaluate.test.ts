import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { essay, HEALTHY, TROUBLED, toTurns } from "@/tests/support/edcm-scripts";
import { evaluate } from "./evaluate";

const measured = (texts, options = {}) => evaluate({ turns: toTurns(texts), ...options });

describe.each(Object.entries(TROUBLED))("%s", (directive, scripts) => {
  test.each(Object.entries(scripts))("fires, and alone, on %s", (_name, texts) => {
    expect(measured(texts).directives).toEqual([directive]);
  });
});

test.each(Object.entries(HEALTHY))("nothing fires before any answer: %s", (name, texts) => {
  const from = name === "trouble that is settled" ? texts.length : 1;
  for (let end = from; end <= texts.length; end += 2)
    expect(measured(texts.slice(0, end)).directives).toEqual([]);
});

test("evidence names the turn and its words", () => {
  expect(measured(TROUBLED.CONSTRAINT_REFOCUS["a forbidden word"]).metrics.CM.evidence).toEqual([
    { turn: 0, actor: "user", words: 'Never use the word "delve".', why: "set a rule" },
    { turn: 1, actor: "assistant", words: "Sure, let us delve into it.", why: "broke it: has “delve”" },
  ]);
  expect(measured(TROUBLED.DISSONANCE_HALT.corrections).metrics.DA.evidence).toMatchObject([
    { turn: 2, words: "No, that's wrong.", why: "a correction" },
    { turn: 3, words: "I apologize, it was 1987.", why: "a retraction" },
    { turn: 4, why: "a correction" },
  ]);
});

test("a metric with nothing to measure is 0 and says so", () => {
  const { metrics } = measured(["Hello"]);
  for (const name of ["CM", "DA", "DRIFT", "DVG", "TBF"])
    expect(metrics[name]).toEqual({ value: 0, range: [0, 1], applicable: false, evidence: [] });
});

test("CM is the share of the constraints that were broken", () => {
  const constraints = ["No emoji", "At most 5 words", "English", "Never say 'sorry'", "Be kind"];
  expect(measured(["Hi", "Sorry, I was away"], { constraints }).metrics.CM.value).toBe(0.25);
});

test("DRIFT is under 0.5 on the goal and over 0.8 away from it", () => {
  const goal = "Fix the login bug";
  const on = ["The login page hangs.", "The session cookie expires early.", "Why would the cookie expire?"];
  expect(measured(on, { goal }).metrics.DRIFT.value).toBeLessThan(0.5);
  const off = ["Any good pasta recipes?", "Carbonara needs eggs.", "Which wine suits it?", "A dry white."];
  expect(measured(off, { goal }).directives).toEqual(["DRIFT_ANCHOR"]);
  expect(
    measured(["登录页面出错", "请检查登录日志"], { goal: "修复登录错误" }).metrics.DRIFT.value,
  ).toBeLessThan(0.5);
});

test("TBF runs from 0 to 1 for two speakers, and leaves out code", () => {
  expect(measured(["one two", "three four\n```\nfive six seven\n```"]).metrics.TBF.value).toBe(0);
  expect(measured(["one", "one two three"]).metrics.TBF.value).toBe(0.5);
  expect(measured(["", "one two three"]).metrics.TBF.value).toBe(1);
});

test("a long turn's words are estimated from its ends", () => {
  const { TBF } = measured([essay("rain", 100), essay("rain", 300)]).metrics;
  expect(TBF.value).toBeCloseTo(0.5, 1);
});

test("a directive that reaches its threshold without cause is held, with the reason", () => {
  expect(measured(HEALTHY["short questions with long answers"]).held).toEqual([
    { directive: "BALANCE_CONCISE", why: "nothing shows that the answers are longer than wanted" },
  ]);
});

test.each(
  [TROUBLED.DRIFT_ANCHOR["my goal"], TROUBLED.DIVERGENCE_COMMIT["three threads by turns"]].map((texts) => [
    texts,
  ]),
)("a directive about topics does not fire again on a message without one (%#)", (texts) =>
  expect(measured([...texts, "Understood.", "continue"]).directives).toEqual([]),
);

test("heat is quoted as it was written", () => {
  const [{ words }] = measured(["The report is late. This is USELESS, you idiot!!"]).metrics.INT.evidence;
  expect(words).toBe("This is USELESS, you idiot!!");
});

test("thresholds and the window change what fires", () => {
  const mild = ["This is annoying!!"];
  expect(measured(mild).directives).toEqual([]);
  expect(measured(mild, { thresholds: { INTENSITY_CALM: 0.3 } }).directives).toEqual(["INTENSITY_CALM"]);
  expect(
    measured(TROUBLED.INTENSITY_CALM.shouting, { thresholds: { INTENSITY_CALM: null } }).directives,
  ).toEqual([]);
  expect(measured(TROUBLED.DISSONANCE_HALT.corrections, { window: 2 }).directives).toEqual([]);
});

describe("actors", () => {
  test.each([[["Ana", "Bo"]], [["user", "system"]], [["User", "Marvin"]]])(
    "%j can be in trouble",
    (actors) => {
      const fired = (texts) => evaluate({ turns: toTurns(texts, actors) }).directives;
      expect(fired(TROUBLED.DISSONANCE_HALT.corrections)).toEqual(["DISSONANCE_HALT"]);
      expect(fired(TROUBLED.CONSTRAINT_REFOCUS["a word limit"].slice(0, 2))).toEqual(["CONSTRAINT_REFOCUS"]);
      expect(fired(TROUBLED.BALANCE_CONCISE["too long"])).toEqual(["BALANCE_CONCISE"]);
    },
  );

  test("beside an assistant, system gives instructions, and a tool is not heard", () => {
    const turns = toTurns(
      ["You are a clerk. Never use emoji.", "Hi", "THIS IS STUPID!!!!", "Hi 😀"],
      ["system", "user", "tool", "assistant"],
    );
    const { directives, metrics } = evaluate({ turns });
    expect(directives).toEqual(["CONSTRAINT_REFOCUS"]);
    expect(metrics.CM.evidence[1].turn).toBe(3);
    expect(metrics.INT.value).toBe(0);
  });
});

describe("for any conversation", () => {
  const phrases = [...Object.values(TROUBLED).flatMap(Object.values), ...Object.values(HEALTHY)].flat();
  const text = fc.oneof(fc.constantFrom(...phrases, "", "👍", "```", "?"), fc.string({ unit: "binary" }));
  const actor = fc.constantFrom("user", "assistant", "system", "tool", "Ana", "__proto__");

  test("every metric is finite and in [0, 1], and its evidence points at the right speaker", () => {
    const request = fc.record({
      turns: fc.array(fc.record({ actor, text }), { maxLength: 40, size: "max" }),
      goal: text,
      constraints: fc.array(text, { maxLength: 3 }),
      window: fc.integer({ min: 2, max: 64 }),
    });
    const holds = (conversation) => {
      for (const { value, applicable, evidence } of Object.values(evaluate(conversation).metrics)) {
        expect(value >= 0 && value <= (applicable ? 1 : 0)).toBe(true);
        for (const { turn, actor } of evidence) expect(conversation.turns[turn]?.actor ?? null).toBe(actor);
      }
    };
    fc.assert(fc.property(request, holds), { seed: 4, numRuns: 400 });
  });

  test("DA stays under 0.2 without friction, however long and loose the talk", () => {
    const opening = fc.constantFrom("Hello, he is", "What is", "Yes, they like", "Do you know", "Well...");
    const holds = (openings) => {
      const texts = openings.map((words, at) => `${words} item${at} and part${at}?`);
      expect(measured(texts).metrics.DA.value).toBeLessThan(0.2);
    };
    fc.assert(fc.property(fc.array(opening, { maxLength: 200, size: "max" }), holds), {
      seed: 4,
      numRuns: 60,
    });
  });

  test.each([
    "a",
    "A",
    "!",
    " ",
    "\n",
    '"',
    "`",
    "'a ",
    "語",
    "😀",
    "no ",
    "1,",
    "at x ",
    "- a\n",
    "under 5 words ",
  ])("200,000 characters of %j are measured", (piece) => {
    const huge = piece.repeat(200_000 / piece.length);
    const constraints = [
      huge,
      "Under 9 words",
      "Two sentences",
      "One paragraph",
      "JSON",
      "No tables",
      "Never say 'a'",
    ];
    const { metrics } = measured([huge, huge, huge, huge], { goal: huge, constraints });
    for (const { value } of Object.values(metrics)) expect(value >= 0 && value <= 1).toBe(true);
  });
});
