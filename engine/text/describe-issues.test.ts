import { expect, it } from "vitest";
import { z } from "zod";
import { describeIssues } from "./describe-issues";

it("says of a value of the wrong type only that", () => {
  const name = z.string().min(1, "is empty");
  const { error } = z.object({ model: name, slot: name }).safeParse({ model: [], slot: "" });
  expect(describeIssues(error)).toBe("model: Invalid input: expected string, received array; slot: is empty");
});

it("says that a field is required, without zod's own word for it", () => {
  const { error } = z.object({ name: z.string().optional() }).required().safeParse({});
  expect(describeIssues(error)).toBe("name: is required");
});
