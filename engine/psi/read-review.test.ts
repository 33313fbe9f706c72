import fc from "fast-check";
import { expect, it } from "vitest";
import { readReview } from "./read-review";

it.each([
  ["<ok/>", "Draft"],
  ["The sum is right. <ok />", "Draft"],
  ["OK.", "Draft"],
  ["<think>Not <revised>x</revised>?</think><ok/>", "Draft"],
  ["<revised>\nDraft\n</revised>", "Draft"],
  ["One slip:\n<revised>Better</revised>\nDone.", "Better"],
  ["<revised>Write <ok/> or </revised> here</revised>", "Write <ok/> or </revised> here"],
  ["Looks right to me", undefined],
  ["OK, but the sum is wrong", undefined],
  ["<revised>Cut o", undefined],
  ["<revised> </revised>", undefined],
  ["", undefined],
])("reads %j", (reply, expected) => {
  expect(readReview(reply, "Draft")).toBe(expected);
});

it("gives back any revision whole", () => {
  const text = fc.string({ unit: fc.constantFrom("<revised>", "</revised>", "<ok/>", "a", " ", "\n") });
  fc.assert(
    fc.property(
      text,
      (words) => readReview(`<revised>${words}</revised>`, "Draft") === (words.trim() || undefined),
    ),
    { seed: 3 },
  );
});
