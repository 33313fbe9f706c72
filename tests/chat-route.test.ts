import { once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, it } from "vitest";
import { startModel } from "./stand-ins/model";
import { openChat, textOf, until } from "./support/chat";
import { startServer } from "./support/server";

let model;
let server;

beforeAll(async () => {
  model = await startModel(() => ({ text: "One two three four five.", paceMs: 30 }));
  server = await startServer({ env: model.env });
});
afterAll(async () => {
  expect(server.output()).not.toMatch(/Error|failed/);
  await Promise.all([server.stop(), model.stop()]);
});

// The launcher serves the first itself; the query sends the second through Next.
const PATHS = ["/api/chat", "/api/chat?through=next"];
const hello = (id) => JSON.stringify({ id, message: { parts: [{ type: "text", text: "hi" }] } });

function post(path, { agent = undefined, token = server.ownerToken, headers = {} } = {}) {
  const options = { method: "POST", agent, headers: { authorization: `Bearer ${token}`, ...headers } };
  return request(server.url + path, options).on("error", () => {});
}

it.each(PATHS)("%s streams the same answer and headers", async (path) => {
  const response = await server.api(path, { method: "POST", body: hello(crypto.randomUUID()) });
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "content-type": "text/event-stream",
    "x-vercel-ai-ui-message-stream": "v1",
  });
  expect(await response.text()).toMatch(/"delta":"five\.".*data: \[DONE\]\n\n$/s);
});

it.each([
  ["a declared size", 413, { headers: { "content-length": 20_000_000 } }],
  ["a size that shows on the way", 413, { headers: { "transfer-encoding": "chunked" } }],
  ["a stranger", 401, { token: "unknown" }],
])(
  "a large body is refused for %s, and the connection takes the next request",
  async (_, status, options) => {
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    const [refusal] = await once(
      post(PATHS[0], { agent, ...options }).end(Buffer.alloc(20_000_000, " ")),
      "response",
    );
    expect([refusal.statusCode, JSON.parse(await text(refusal)).error.message]).toEqual([
      status,
      expect.any(String),
    ]);

    const [answer] = await once(post(PATHS[0], { agent }).end(hello(crypto.randomUUID())), "response");
    expect(await text(answer)).toContain("[DONE]");
    agent.destroy();
  },
);

it("a client that hangs up while it sends, or while it listens, harms nothing", async () => {
  const sending = post(PATHS[0], { headers: { "content-length": 1000 } });
  sending.write("{", () => sending.destroy());

  const chat = openChat(server);
  const [listening] = await once(post(PATHS[0]).end(hello(chat.id)), "response");
  listening.on("error", () => {}).destroy();
  await until(async () => (await chat.read()).status === "idle");
  expect(textOf((await chat.read()).messages[1])).toBe("One two three four five.");
});
