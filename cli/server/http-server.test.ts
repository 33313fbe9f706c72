import { once } from "node:events";
import { get } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "./http-server";

async function start() {
  const http = await listen({ host: "127.0.0.1", port: 0, trustProxy: false });
  onTestFinished(() => http.server.close().closeAllConnections());
  const echoHeaders = () => http.open((request, response) => response.end(JSON.stringify(request.headers)));
  const request = async (path, headers = {}) => {
    const [response] = await once(
      get({ host: "127.0.0.1", port: http.address.port, path, headers }),
      "response",
    );
    return { status: response.statusCode, body: await json(response) };
  };
  return { server: http.server, echoHeaders, request };
}

test("while starting, health says so and other requests wait for the app", async () => {
  const { server, echoHeaders, request } = await start();
  const early = request("/");
  await once(server, "request");

  expect(await request("/api/health")).toMatchObject({
    status: 503,
    body: { error: { code: "unavailable" } },
  });
  echoHeaders();
  expect((await early).status).toBe(200);
});

test("the app sees the real address, and the Host as it was sent", async () => {
  const { echoHeaders, request } = await start();
  echoHeaders();

  const { body } = await request("/", { host: "a0p.example:8443", "X-A0P-Client-Address": "192.0.2.1" });

  expect(body).toMatchObject({ host: "a0p.example:8443", "x-a0p-client-address": "127.0.0.1" });
});

test("only static files may be compressed", async () => {
  const { echoHeaders, request } = await start();
  echoHeaders();
  const encodingOf = async (path) =>
    (await request(path, { "accept-encoding": "gzip" })).body["accept-encoding"];

  expect(await encodingOf("/api/chat")).toBe("identity");
  expect(await encodingOf("/_next/static/chunks/a.js")).toBe("gzip");
});

test("a path that cannot be decoded is a 400 in a0p's shape", async () => {
  const { echoHeaders, request } = await start();
  echoHeaders();

  for (const path of ["/api/hooks/%ff", "/c/100%", "/v1/models/%e2%82"])
    expect(await request(path)).toMatchObject({ status: 400, body: { error: { code: "bad_request" } } });
  for (const path of ["/v1/models/a%2Fb%E2%82%AC", "/api/chat?before=100%"])
    expect((await request(path)).status).toBe(200);
});
