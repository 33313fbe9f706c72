import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { useChat } from "@ai-sdk/react";
import { DefaultChatTransport, lastAssistantMessageIsCompleteWithApprovalResponses } from "ai";
import { JSDOM } from "jsdom";
import { createElement } from "react";
import { createRoot } from "react-dom/client";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { call, rounds } from "@/tests/stand-ins/model";
import { textOf, toolsOf, until } from "@/tests/support/chat";
import { callThatAsks, gate, turnsOf, withChatApp } from "@/tests/support/chat-app";

const the = withChatApp();
const { window } = new JSDOM();
const roots = [];

/** Puts the app's routes on loopback, so that the hook's own transport speaks real HTTP. */
const server = createServer(async (request, response) => {
  const { method, url, headers } = request;
  const body = (await text(request)) || undefined;
  const reply = await the.app.api(url, { method, body, headers, token: null });
  response.writeHead(reply.status, Object.fromEntries(reply.headers));
  const stream = reply.body ? Readable.fromWeb(reply.body) : Readable.from([]);
  stream.pipe(response.on("close", () => stream.destroy()));
});

beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
afterEach(() => {
  for (const root of roots.splice(0)) root.unmount();
});
afterAll(async () => {
  server.closeAllConnections();
  server.close();
  // React reads the window once more, in the work that an unmount leaves for later.
  await setImmediate();
  vi.unstubAllGlobals();
});

function Probe({ hook, options }) {
  Object.assign(hook, useChat(options));
  return null;
}

/** Renders the hook. Only the address and the token are set. */
async function mount(options = {}) {
  // After the app has loaded: some of its libraries would take a window for a browser.
  vi.stubGlobal("window", { event: undefined, HTMLIFrameElement: window.HTMLIFrameElement });
  const api = `http://127.0.0.1:${server.address().port}/api/chat`;
  const transport = new DefaultChatTransport({
    api,
    headers: { authorization: `Bearer ${the.app.ownerToken}` },
  });
  const hook = {};
  roots.push(createRoot(window.document.createElement("div")));
  roots.at(-1).render(createElement(Probe, { hook, options: { id: the.chat.id, transport, ...options } }));
  await until(() => hook.status);
  return hook;
}

const outline = ({ role, parts }) => [
  role,
  ...parts.map(({ type, text, state, output }) => text ?? [type, state, output].join()),
];

/** Waits until the client shows these texts, and checks that it holds what the server does, part for part. */
async function expectShown(hook, texts) {
  await vi.waitFor(
    () => expect([hook.status, ...hook.messages.map(textOf)]).toEqual(["ready", ...texts]),
    10_000,
  );
  expect(hook.messages.map(outline)).toEqual((await the.chat.read()).messages.map(outline));
}

describe("the AI SDK's useChat", () => {
  it("holds several turns, with tool parts", async () => {
    const hook = await mount();
    await hook.sendMessage({ text: "one" });
    the.model.script = rounds(
      { calls: [{ name: "list_files" }, { name: "list_files", args: { path: "." } }] },
      "Empty.",
    );
    await hook.sendMessage({ text: "two" });
    await expectShown(hook, ["one", "Re: one", "two", "Empty."]);
    expect(toolsOf(hook.messages[3]).map(({ state }) => state)).toEqual([
      "output-available",
      "output-available",
    ]);
  });

  it("edits a message again and again, and regenerates on the edited one", async () => {
    const hook = await mount();
    await hook.sendMessage({ text: "one" });
    await hook.sendMessage({ text: "two" });
    const { id: messageId } = hook.messages[0];
    for (const text of ["uno", "eins"]) await hook.sendMessage({ text, messageId });
    await hook.regenerate();
    await hook.sendMessage({ text: "zwei" });
    await expectShown(hook, ["eins", "Re: eins", "zwei", "Re: zwei"]);

    await hook.regenerate({ messageId: hook.messages[1].id });
    await expectShown(hook, ["eins", "Re: eins"]);
    expect(turnsOf(the.model.requests.at(-1))).toEqual(["eins"]);
    expect((await the.chat.read()).messages.map(({ metadata }) => metadata.siblings.length)).toEqual([3, 3]);
  });

  it("stops listening, and can regenerate at once", async () => {
    const hook = await mount();
    the.model.script = () => ({ text: "Half ", breaks: "hang" });
    void hook.sendMessage({ text: "one" });
    await until(() => hook.messages[1] && textOf(hook.messages[1]));
    await hook.stop();
    await until(() => hook.status === "ready");
    expect((await the.chat.read()).status).toBe("running");

    the.model.script = () => "Whole.";
    await hook.regenerate();
    await expectShown(hook, ["one", "Whole."]);
  });

  it("resumes a running turn on a page that was loaded with half of it", async () => {
    const held = gate();
    the.model.script = () => ({ text: "First half, ", hold: held.opened, rest: "second half." });
    await the.chat.start("one");
    await until(async () => textOf((await the.chat.read()).messages[1]));
    const hook = await mount({ resume: true, messages: (await the.chat.read()).messages });
    await until(() => hook.status === "streaming");
    held.open();
    await expectShown(hook, ["one", "First half, second half."]);
  });

  it("retries a message that was turned away", async () => {
    const hook = await mount();
    await the.app.api("/api/emergency-stop", { method: "POST" });
    await hook.sendMessage({ text: "one" });
    await until(() => hook.status === "error");
    await the.app.api("/api/emergency-stop", { method: "DELETE" });
    await hook.regenerate();
    await expectShown(hook, ["one", "Re: one"]);
  });

  it("answers approvals one after another, and continues the same message", async () => {
    const both = {
      text: "Two more. ",
      calls: [...callThatAsks("first").calls, ...callThatAsks("second").calls],
    };
    the.model.script = rounds({ ...call("list_files"), text: "Looking. " }, both, "Done.");
    const hook = await mount({ sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses });
    await hook.sendMessage({ text: "go" }, { body: { slot: "no-such-slot" } });

    const answered = [];
    for (const approved of [true, false]) {
      const asks = ({ state, approval }) => state === "approval-requested" && !answered.includes(approval.id);
      const { approval } = await until(() => hook.status === "ready" && toolsOf(hook.messages[1]).find(asks));
      answered.push(approval.id);
      await hook.addToolApprovalResponse({ id: approval.id, approved });
    }
    await expectShown(hook, ["go", "Looking. Two more. Done."]);
    expect(toolsOf(hook.messages[1]).slice(1)).toMatchObject([
      { state: "output-available", output: expect.stringContaining("first") },
      { state: "output-denied" },
    ]);
    expect(the.model.requests).toHaveLength(3);
  });

  it("answers a sub-agent's approval too", async () => {
    const parent = rounds(call("delegate", { task: "inner" }), "All done.");
    const agent = rounds(callThatAsks(), "Inner done.");
    the.model.script = (request) => (request.said === "go" ? parent : agent)(request);
    const hook = await mount({ sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses });
    await hook.sendMessage({ text: "go" });
    const asks = ({ state }) => state === "approval-requested";
    const { approval } = await until(() => hook.status === "ready" && toolsOf(hook.messages[1]).find(asks));
    await hook.addToolApprovalResponse({ id: approval.id, approved: true });

    await until(() => hook.messages[1].metadata.outcome === "done");
    const stored = (await the.chat.read()).messages[1];
    expect(outline(hook.messages[1]).sort()).toEqual(outline(stored).sort());
  });

  it("cannot answer an approval through another conversation, or without a decision", async () => {
    the.model.script = rounds(callThatAsks(), "Done.");
    const answer = await the.chat.say("go");
    const { id: approvalId } = await the.chat.approval();
    const respond = (id, approved) => {
      const part = {
        type: "dynamic-tool",
        state: "approval-responded",
        approval: { id: approvalId, approved },
      };
      return the.app.api("/api/chat", { json: { id, messages: [{ ...answer, parts: [part] }] } });
    };
    expect((await respond("another", true)).status).toBe(404);
    expect((await respond(the.chat.id, undefined)).status).toBe(422);
    expect((await the.chat.read()).status).toBe("waiting");
  });
});
