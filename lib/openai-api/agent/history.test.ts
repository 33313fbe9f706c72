import fc from "fast-check";
import { expect, it } from "vitest";
import { messages } from "@/lib/completions/messages";
import { assistant, user } from "@/tests/support/openai";
import { readHistory } from "./history";

const read = (sent) => readHistory(messages.parse(sent), "");
const message = fc.record({ role: fc.constantFrom("user", "assistant", "system"), content: fc.string() });
const history = fc.tuple(fc.array(message), fc.string()).map(([earlier, last]) => [...earlier, user(last)]);

it("leads from any history with its answer back to the request that was answered", () => {
  fc.assert(
    fc.property(history, fc.string(), fc.string(), (sent, answer, next) => {
      const { previous } = read([...sent, assistant(answer), { role: "system", content: "new" }, user(next)]);
      expect(previous).toEqual({ digest: read(sent).digest, answer });
    }),
    { seed: 8 },
  );
});

it("tells histories apart that differ in any of the user's words", () => {
  fc.assert(
    fc.property(history, fc.nat(), (sent, pick) => {
      const users = sent.filter(({ role }) => role === "user");
      const changed = sent.map((each) =>
        each === users[pick % users.length] ? user(`${each.content}!`) : each,
      );
      expect(read(changed).digest).not.toBe(read(sent).digest);
    }),
    { seed: 8 },
  );
});
