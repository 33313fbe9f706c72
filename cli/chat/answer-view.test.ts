import fc from "fast-check";
import { expect, it } from "vitest";
import { createAnswerView } from "./answer-view";
import { exactJson } from "./safe-text";
import { createScreen } from "./screen";

function watch() {
  const printed = { out: "", aside: "" };
  const stream = (name) => ({ isTTY: false, write: (text) => (printed[name] += text) });
  const view = createAnswerView(createScreen(stream("out"), stream("aside")));
  const hear = (chunks) => [{ type: "start" }, ...chunks].forEach(view.show);
  return { printed, hear };
}
const block = (deltas) => [{ type: "text-start" }, ...deltas.map((delta) => ({ type: "text-delta", delta }))];
const hostile = fc.string({
  unit: fc.oneof(
    fc.constantFrom("\x1b", "\x9b", "\r", "\b", "\x07", "\u202e", "\u{e0041}", "\n"),
    fc.string(),
  ),
});

it("prints an answer once, wherever its connections break", () => {
  const blocks = fc.array(fc.array(fc.string({ minLength: 1 }), { minLength: 1 }), { maxLength: 4 });
  fc.assert(
    fc.property(blocks, fc.array(fc.nat(30)), (texts, cuts) => {
      const tool = (at) => ({ type: "tool-input-available", toolCallId: `${at}`, title: `Tool ${at}` });
      const live = texts.flatMap((deltas, at) => [...block(deltas), tool(at)]);
      const replayed = texts.flatMap((deltas, at) => [...block([deltas.join("")]), tool(at)]);
      const [whole, broken] = [watch(), watch()];
      whole.hear(live);
      for (const cut of cuts) broken.hear(live.slice(0, cut));
      broken.hear(replayed);
      expect(broken.printed).toEqual(whole.printed);
    }),
    { seed: 8 },
  );
});

it("says so when a restart has changed the answer", () => {
  const { printed, hear } = watch();
  hear(block(["It is ", "red"]));
  hear(block(["It is ", "blue", "."]));
  expect(printed).toEqual({
    out: "It is red\n\nIt is blue.",
    aside: expect.stringContaining("writes it again"),
  });
});

it("lets no control character through, and shows arguments that read back the same", () => {
  fc.assert(
    fc.property(hostile, (text) => {
      const { printed, hear } = watch();
      hear([
        ...block([text]),
        { type: "tool-input-available", title: text, toolName: "x" },
        { type: "data-notice", data: { level: "hmmm", text } },
      ]);
      expect(printed.out + printed.aside).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
      expect(exactJson({ text })).toMatch(/^[\n -~]*$/);
      expect(JSON.parse(exactJson({ text }))).toEqual({ text });
    }),
    { seed: 8 },
  );
});

it("names each stage of a preset once, and keeps its words out of the answer", () => {
  const { printed, hear } = watch();
  const stage = { type: "data-stage", id: "s", data: { role: "draft", name: "Grok (slot b)" } };
  const words = { type: "data-agent-step", data: { step: { type: "text", text: "A draft" } } };
  hear([stage, words, stage, { type: "data-verdict", data: { decision: "fork" } }, ...block(["Merged"])]);
  expect(printed).toEqual({
    out: "Merged",
    aside: "· Draft by Grok (slot b)\n· The drafts read very differently\n",
  });
});
