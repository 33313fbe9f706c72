import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { call, startModel } from "../stand-ins/model";
import { startApp } from "./app";
import { noticesOf, openChat, verifyChain } from "./chat";

/** For one test file: an app, its model, and for each test a new conversation and an echoing script. */
export function withChatApp(env = () => ({})) {
  const the = { app: undefined, model: undefined, chat: undefined };
  beforeAll(async () => {
    the.model = await startModel(undefined, { apiKey: "sk-the-key-of-slot-a-0123456789", wordByWord: false });
    the.app = await startApp({ ...the.model.env, ...(await env()) });
  });
  afterAll(async () => {
    expect(await verifyChain(the.app)).toMatchObject({ valid: true });
    await the.app.stop();
    await the.model.stop();
  });
  beforeEach(() => {
    the.chat = openChat(the.app);
    the.model.requests.length = 0;
    the.model.script = ({ said }) => `Re: ${said}`;
  });
  return the;
}

export const systemOf = (request) => request.body.messages[0].content;
export const turnsOf = (request) =>
  request.body.messages.filter(({ role }) => role !== "system").map(({ content }) => content);

/** It uses no network: naming a host is what asks for an approval. */
export const callThatAsks = (word = "hello") =>
  call("run_command", { command: `echo ${word}`, hosts: [`${word}.example.test`] });

export { gate } from "./chat";

export const codesOf = (message) => noticesOf(message).map(({ code }) => code);
