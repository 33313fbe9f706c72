import { expect, it } from "vitest";
import { call } from "@/tests/stand-ins/model";
import { noticesOf, textOf, toolsOf } from "@/tests/support/chat";
import { withChatApp } from "@/tests/support/chat-app";

const the = withChatApp();
const write = (content) => call("write_file", { path: "state.txt", content });

it.each([
  ["writes that undo one another", (round) => write(round % 2 ? "on" : "off"), 5, "going in circles"],
  ["a tool that does not exist", () => call("make_tea"), 3, "same call"],
])("%s end the turn in words, with a notice", async (_, next, calls, told) => {
  the.model.script = ({ round, declared }) => (declared.length ? next(round) : "I am stuck.");
  const answer = await the.chat.say("go");
  expect([textOf(answer), toolsOf(answer).length]).toEqual(["I am stuck.", calls]);
  expect(noticesOf(answer)).toMatchObject([{ code: "loop", text: expect.stringContaining(told) }]);
});

it("edit and retest goes on for as long as it gets somewhere", async () => {
  const test = call("run_command", { command: "cat state.txt; grep -qx 6 state.txt" });
  the.model.script = ({ round }) =>
    round < 7 ? { calls: [...write(`${round}`).calls, ...test.calls] } : "Fixed.";
  const answer = await the.chat.say("go");
  expect([textOf(answer), noticesOf(answer), toolsOf(answer).at(-1).state]).toEqual([
    "Fixed.",
    [],
    "output-available",
  ]);
});
