import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { withDirectRoutes } from "./direct-routes";

async function serve(route) {
  const server = createServer(withDirectRoutes(new Map([["POST /ask", route]]), () => {}));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return (signal) => fetch(`http://127.0.0.1:${server.address().port}/ask`, { method: "POST", signal });
}

test("a route hears that its client has gone before the answer", async () => {
  const client = new AbortController();
  const heard = vi.fn();
  const ask = await serve(async (request) => {
    client.abort();
    await once(request.signal, "abort");
    heard();
    return new Response();
  });
  await expect(ask(client.signal)).rejects.toThrow("aborted");
  await expect.poll(() => heard.mock.calls.length, { timeout: 10_000 }).toBe(1);
});

test("a whole answer aborts nothing", async () => {
  let signal;
  const ask = await serve(async (request) => {
    signal = request.signal;
    return new Response("Done");
  });
  expect(await (await ask()).text()).toBe("Done");
  expect(signal.aborted).toBe(false);
});
