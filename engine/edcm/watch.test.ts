import { expect, test } from "vitest";
import { resolveSettings } from "@/engine/settings/registry";
import { watchAfter, watchBefore } from "./watch";

const text = (words) => ({ type: "text", text: words });
const message = (words) => ({ id: "m", role: "user", parts: [text(words)] });
const answer = (...parts) => ({ id: "a", role: "assistant", parts, outcome: "done" });
const turnOf = (history) => ({ history, brief: { pins: [] }, settings: resolveSettings({}) });
const firedOn = (history) =>
  watchBefore(turnOf(history)).record.fired?.map(({ directive }) => directive) ?? [];

test("answers that were stored without guidance are measured too", () => {
  const history = [
    message("No emoji."),
    answer(text("Fine.")),
    message("One?"),
    answer(text("Yes 😀")),
    message("Two?"),
  ];
  expect(firedOn(history)).toEqual(["CONSTRAINT_REFOCUS"]);
});

test("a rule outlasts a summary and an answer that failed, and can be said again", () => {
  const edcm = JSON.parse(JSON.stringify(watchBefore(turnOf([message("No emoji.")])).record));
  const guidance = { type: "guidance", edcm };
  const history = [message("One?"), answer(guidance, text("Yes 😀")), message("Two?"), answer(guidance)];
  expect(firedOn([...history, message("Three?")])).toEqual(["CONSTRAINT_REFOCUS"]);
  expect(firedOn([...history, message("I said no emoji.")])).toEqual(["CONSTRAINT_REFOCUS"]);
});

test("tool output and reasoning are not read", () => {
  const loud = "THIS IS USELESS, YOU IDIOT!!! 😀";
  const parts = [
    { type: "reasoning", text: loud },
    { type: "tool", name: "read_file", output: loud },
    text("Read."),
  ];
  const { before } = watchBefore(turnOf([message("No emoji."), answer(...parts), message("And?")])).record;
  expect(before).toMatchObject({ CM: 0, INT: 0 });
});

test("an ordinary answer stores under 300 bytes", () => {
  const history = [message("Why is the sky blue, and not green?")];
  const { record } = watchBefore(turnOf(history));
  const stored = watchAfter(
    turnOf([...history, answer(text("It is because air scatters blue light."))]),
    record,
  );
  expect(JSON.stringify(stored).length).toBeLessThan(300);
});
