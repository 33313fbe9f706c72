import fc from "fast-check";
import { expect, it } from "vitest";
import { nameOfSpec, readPlan } from "./plan";

it.each([
  ["Here is the plan:\n\n1. Fetch it\n2) Save it\n\nTell me if that suits.", ["Fetch it", "Save it"]],
  ["<think>1. no</think>```markdown\n1. One\r\n1. Two\n```", ["One", "Two"]],
  ["### Step 1: Read\nall of it\n**2.** Write", ["Read\nall of it", "Write"]],
  [
    "1. List:\n   1. a\n\n   2. b\n2. Run\n```\n3. not a step\n```",
    ["List:\n   1. a\n\n   2. b", "Run\n```\n3. not a step\n```"],
  ],
  ["1. Look at\n2026. That year", ["Look at\n2026. That year"]],
])("reads the plan in %j", (reply, steps) => expect(readPlan(reply)).toEqual(steps));

it("reads back any numbered list of lines", () => {
  const step = fc.stringMatching(/^[A-Za-z][ -~]{0,60}$/).map((text) => text.trim());
  fc.assert(
    fc.property(
      fc.array(step, { minLength: 1, maxLength: 30 }),
      fc.constantFrom("\n", "\r\n", "\n\n"),
      (steps, gap) => {
        expect(readPlan(steps.map((text, at) => `${at + 1}. ${text}`).join(gap))).toEqual(steps);
      },
    ),
    { seed: 6 },
  );
});

it("refuses a plan that it would have to cut", () => {
  expect(() => readPlan("I cannot help.")).toThrow("not a list");
  expect(() => readPlan("1. Again\n".repeat(31))).toThrow("has 31 steps");
  expect(() => readPlan(`1. ${"x".repeat(2001)}`)).toThrow("over 2000");
});

it("names a spec by its first heading, or its first words", () => {
  expect(nameOfSpec("---\na: b\n---\n```\n# comment\n```\n## Tidy up\n")).toBe("Tidy up");
  expect(nameOfSpec("\nJust do it\nplease")).toBe("Just do it");
});
