import fc from "fast-check";
import { expect, it } from "vitest";
import { learntLine, seedWith, typing } from "@/tests/support/seeds";
import { checkedForDrift } from "./drift";
import { linesOf, withNewLine, withoutLines } from "./lines";
import { summaryOf } from "./seed";
import { valuesOf } from "./values";

const texts = fc.array(fc.lorem({ maxCount: 25, size: "max" }), { minLength: 1, maxLength: 40, size: "max" });
const grown = (seed, all) => all.reduce((each, text) => withNewLine(each, learntLine(text)) ?? each, seed);

it("slides a seed's window, so that it keeps the newest within 500 characters", () => {
  const property = fc.property(texts, (all) => {
    const seed = grown(seedWith(1, []), all);
    expect(summaryOf(seed.lines).length).toBeLessThanOrEqual(500);
    expect(seed.lines.map(({ text }) => text)).toContain(all.at(-1));
    expect(summaryOf(seed.original)).toBe(all[0]);
  });
  fc.assert(property, { seed: 11, numRuns: 30 });
});

it("only appends to a pinned seed, up to 2,000", () => {
  const property = fc.property(texts, (all) => {
    const before = grown(seedWith(1, [], { pinned: true }), all);
    const after = summaryOf(
      grown(
        before,
        all.map((text) => `${text} again`),
      ).lines,
    );
    expect(after.startsWith(summaryOf(before.lines))).toBe(true);
    expect(after.length).toBeLessThanOrEqual(2000);
  });
  fc.assert(property, { seed: 11, numRuns: 30 });
});

it.each([
  ["User: I like strong coffee.", "User: I don't like strong coffee."],
  ["User: Capital of Australia? Agent: Sydney.", "User: Capital of Australia? Agent: Canberra."],
])("lets %j give way to %j", (older, newer) => {
  expect(summaryOf(grown(seedWith(1, []), [older, newer]).lines)).toBe(newer);
});

it("forgets a line in the original and in the numbers too", () => {
  const [gone, kept] = [learntLine("Mia is allergic to peanuts"), learntLine("We live in Oslo")];
  const seed = seedWith(8, [gone, kept], { original: [gone], values: [1], pcnaWeights: [1] });
  const after = withoutLines(seed, (line) => line === gone);
  expect(after).toEqual(seedWith(8, [kept]));
  expect(valuesOf(after)).not.toEqual(valuesOf(seedWith(8, [gone, kept])));
});

it("keeps a line's sources and mark through a rewording, and gives them to no other", () => {
  const outside = learntLine("The museum closes early on public holidays", "web", { untrusted: true });
  const own = learntLine("Mia is allergic to peanuts");
  const text = "Museum closes early on holidays!\r\n\r\n  Mia is allergic to peanuts\nI like the museum";
  expect(linesOf(text, [outside, own], typing)).toEqual([
    { ...outside, text: "Museum closes early on holidays!" },
    own,
    { id: expect.any(String), text: "I like the museum", at: 0, sources: [] },
  ]);
  const [joined] = linesOf(`${own.text}; ${outside.text}`, [outside, own], typing);
  expect(joined).toMatchObject({ untrusted: true, sources: [...outside.sources, ...own.sources] });
});

it("flags a seed that has left its subject, unless it is pinned", () => {
  const first = seedWith(1, ["User: How do I prune climbing roses in spring?"]);
  const now = (...all) => ({ ...first, lines: all.map((text) => learntLine(`User: ${text}`)) });
  const away = now("Which laptop has the longest battery life?", "Book a ferry to Corsica");
  expect(checkedForDrift(away).drift).toBeGreaterThan(0.6);
  expect(checkedForDrift({ ...away, pinned: true }).drift).toBeUndefined();
  expect(checkedForDrift(now("Which roses climb best?", "Do roses need feeding?")).drift).toBeUndefined();
});
