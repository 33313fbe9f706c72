import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ChatSession } from "./chat-session";
import { textOf } from "./transcript";

const asked = (id) => ({ id, role: "user", parts: [{ type: "text", text: id }] });
const answer = (id, text, outcome) => ({
  id,
  role: "assistant",
  parts: [{ type: "text", text }],
  metadata: { outcome },
});
const view = (status, messages, hasEarlier = false) => ({
  id: "c",
  title: "T",
  status,
  messages,
  hasEarlier,
});
const ok = (data) => ({ ok: true, data });
const failure = (code) => ({ ok: false, error: { code, message: code } });
const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

/** A number waits that long, an error breaks the stream, and anything else is the answer so far. */
async function* stream(...steps) {
  for (const step of steps) {
    if (step instanceof Error) throw step;
    if (typeof step === "number") await new Promise((resolve) => setTimeout(resolve, step));
    else yield step;
  }
}

function open(initial, calls) {
  const server = { read: vi.fn(async () => ok(initial)), replay: vi.fn(() => stream()), ...calls };
  const session = new ChatSession(server, initial, initial.messages.length > 0);
  const frames = [];
  session.subscribe(() => frames.push(session.getState().messages.map(textOf).join("|")));
  session.connect();
  return { session, server, frames };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("a broken stream is replayed, and the answer neither shrinks nor doubles", async () => {
  const read = vi
    .fn()
    .mockResolvedValueOnce(failure("unavailable"))
    .mockResolvedValueOnce(ok(view("running", [asked("q"), answer("a", "one")])))
    .mockResolvedValue(ok(view("idle", [asked("q"), answer("a", "one two three", "done")])));
  const { session, frames } = open(view("idle", []), {
    read,
    send: async () => ok(stream(answer("a", "one two"), new Error("reset"))),
    replay: () => stream(answer("a", ""), 60, answer("a", "one"), 60, answer("a", "one two three")),
  });

  await session.send(asked("q"));
  await pass(10);
  expect(session.getState().reconnecting).toBe(true);
  await pass(5000);
  expect([...new Set(frames)]).toEqual(["q", "q|one two", "q|one two three"]);
  expect(session.getState()).toMatchObject({ status: "idle", reconnecting: false });
});

test("an answer that ends just after a restart frees the composer at once", async () => {
  const read = vi.fn(async () => failure("unavailable"));
  const done = answer("a", "one", "done");
  const { session } = open(view("running", [asked("q")]), { read, replay: () => stream(done) });
  await pass(7000);
  read.mockResolvedValueOnce(ok(view("running", [asked("q")])));
  read.mockResolvedValue(ok(view("idle", [asked("q"), done])));
  await pass(3000);
  expect(session.getState().status).toBe("idle");
});

test("an answer that a crash made start again replaces the longer one", async () => {
  const { frames } = open(view("running", [asked("q"), answer("a", "a long first try")]), {
    replay: () => stream(answer("a", "anew"), 60_000),
  });
  await pass(1000);
  expect(frames.at(-1)).toBe("q|anew");
});

test("a message is sent again under its own id, and handed back when the server stays away", async () => {
  const send = vi.fn(async () => failure("unavailable"));
  const { session } = open(view("idle", []), { send });
  const sent = session.send(asked("q"));
  await pass(10_000);
  expect((await sent).code).toBe("unavailable");
  expect(send.mock.calls.map((call) => call[1].message.id)).toEqual(["q", "q", "q", "q", "q"]);
  expect(session.getState()).toMatchObject({ messages: [], status: "idle", stored: false });
});

test("a refusal is not retried", async () => {
  const send = vi.fn(async () => failure("too_large"));
  expect((await open(view("idle", []), { send }).session.send(asked("q"))).code).toBe("too_large");
  expect(send).toHaveBeenCalledOnce();
});

test("a steering message and its answer come after the answer that it steered", async () => {
  const answers = {
    q1: stream(100, answer("a1", "first", "steered")),
    q2: stream(200, answer("a2", "second"), 60_000),
  };
  const { session, frames } = open(view("idle", []), {
    send: async (_id, { message }) => ok(answers[message.id]),
  });
  await session.send(asked("q1"));
  await session.send(asked("q2"));
  await pass(300);
  expect(frames.at(-1)).toBe("q1|first|q2|second");
});

test("a read that began before a send does not undo it", async () => {
  const before = view("idle", [asked("q1")]);
  const { session, frames } = open(before, {
    read: () => new Promise((resolve) => setTimeout(resolve, 100, ok(before))),
    send: async () => ok(stream(60_000)),
  });
  await session.send(asked("q2"));
  await pass(200);
  expect(frames.at(-1)).toBe("q1|q2");
});

test("earlier pages outlive a reread", async () => {
  const latest = view("idle", [asked("q2")], true);
  const { session, frames } = open(latest, {
    read: async (_id, before) => ok(before ? view("idle", [asked("q1")]) : latest),
  });
  await session.loadEarlier();
  session.connect();
  await pass(100);
  expect(frames.at(-1)).toBe("q1|q2");
  expect(session.getState().hasEarlier).toBe(false);
});

test("it backs off from a server that is away, and asks nothing once it has left the screen", async () => {
  const read = vi.fn(async () => failure("unavailable"));
  const { session } = open(view("running", [asked("q")]), { read });
  await pass(10_000);
  expect(read).toHaveBeenCalledTimes(7);
  session.disconnect();
  await pass(60_000);
  expect(read).toHaveBeenCalledTimes(7);
});

test("a conversation that was deleted elsewhere is given up", async () => {
  const read = vi.fn(async () => failure("not_found"));
  const { session } = open(view("running", [asked("q")]), { read });
  await pass(10_000);
  expect(session.getState()).toMatchObject({ status: "idle", lost: { code: "not_found" } });
  expect(read).toHaveBeenCalledOnce();
});

test("an edit is resent under one id, and the answer that it replaces stays away", async () => {
  const send = vi
    .fn()
    .mockResolvedValueOnce(failure("unavailable"))
    .mockResolvedValue(ok(stream(answer("b", "new"), 5000)));
  const { session, frames } = open(view("running", [asked("q")]), {
    send,
    replay: () => stream(answer("a", "old"), 600, answer("a", "old and late")),
  });
  await pass(10);
  void session.send(asked("q2"), { messageId: "q" });
  await pass(2000);
  expect(frames.at(-1)).toBe("q2|new");
  expect(send.mock.calls.map((call) => [call[1].messageId, call[1].message.id])).toEqual(
    Array(2).fill(["q", "q2"]),
  );
});

test("a regeneration is resent under one requestId, and if it fails the old answer is back", async () => {
  const send = vi.fn(async () => failure("unavailable"));
  const { session, frames } = open(view("idle", [asked("q"), answer("a", "old", "done")]), { send });
  void session.regenerate("a");
  expect(frames.at(-1)).toBe("q");
  await pass(10_000);
  expect(send.mock.calls.map((call) => call[1].requestId)).toEqual(
    Array(5).fill(send.mock.calls[0][1].requestId),
  );
  expect(send.mock.calls[0][1].requestId).toBeTruthy();
  expect(frames.at(-1)).toBe("q|old");
});
