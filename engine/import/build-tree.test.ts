import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "@/engine/limits";
import { buildTree } from "./build-tree";

const said = (text, role = "assistant") => ({ role, text });

test("keeps each message once, under the nearest message above it, with the head's branch first", () => {
  const shapes = fc.array(fc.record({ up: fc.nat(), shown: fc.boolean(), outside: fc.boolean() }), {
    minLength: 1,
  });
  fc.assert(
    fc.property(shapes, fc.nat(), (drawn, headAt) => {
      const parents = drawn.map(({ up }, at) => (up % (at + 1)) - 1);
      const pathOf = (at) => (at < 0 ? [] : [...pathOf(parents[at]), at]);
      const shownOn = (at) => pathOf(at).filter((each) => drawn[each].shown);
      const nodes = drawn.map(({ shown, outside }, at) => ({
        ...{ key: `${at}`, parentKey: `${parents[at]}`, outside },
        speech: shown ? said(`${at}`) : undefined,
      }));
      const head = headAt % nodes.length;
      const { messages, active } = buildTree(nodes.toReversed(), `${head}`);
      const numbers = messages.map(({ text }) => Number(text));

      expect(numbers.toSorted((a, b) => a - b)).toEqual([...drawn.keys()].filter((at) => drawn[at].shown));
      if (shownOn(head).length > 0) expect(numbers.slice(0, active)).toEqual(shownOn(head));
      for (const [index, { parent, untrusted }] of messages.entries()) {
        expect(parent ?? -1).toBeLessThan(index);
        expect(numbers[parent]).toBe(shownOn(numbers[index]).at(-2));
        expect(untrusted).toBe(pathOf(numbers[index]).some((at) => drawn[at].outside));
      }
    }),
    { seed: 5, numRuns: 200 },
  );
});

test("refuses a circle", () => {
  const nodes = ["a", "b"].map((key, at) => ({ key, parentKey: "ba"[at], speech: said(key) }));
  expect(() => buildTree(nodes)).toThrow("circle");
});

test("cuts a text past the limit into messages that lose nothing", () => {
  const text = `a${"😀".repeat(LIMITS.messageChars)}`;
  const { messages } = buildTree([{ key: "1", speech: said(text, "user") }]);
  expect(messages.map((each) => each.text).join("")).toBe(text);
  expect(messages.map((each) => each.text.isWellFormed() && each.parent)).toEqual([null, 0, 1]);
});
