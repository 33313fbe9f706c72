import fc from "fast-check";
import { expect, test } from "vitest";
import { routeName } from "./route-name";

const value = fc
  .oneof(fc.string({ minLength: 1, unit: "grapheme" }), fc.constantFrom("api", "chat", "why", "replays"))
  .filter((text) => !/^\.\.?$/.test(text));

test("nothing that a caller chose is left in a route's name", () => {
  const names = new Set();
  fc.assert(
    fc.property(value, value, (id, answerId) => {
      const path = `/api/chat/${encodeURIComponent(id)}/why/${encodeURIComponent(answerId)}/replays?q=1`;
      names.add(routeName(`http://localhost${path}`, { id, answerId }));
    }),
    { seed: 10, numRuns: 500 },
  );
  expect([...names]).toContain("/api/chat/{id}/why/{answerId}/replays");
  for (const name of names) expect(name).toMatch(/^(\/(api|chat|why|replays|\{id\}|\{answerId\})){6}$/);
});

test("a catch-all is one name", () => {
  const params = { nextauth: ["callback", "google"] };
  expect(routeName("http://localhost/api/auth/callback/google", params)).toBe("/api/auth/{nextauth}");
});
