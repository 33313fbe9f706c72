import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { call, rounds, startModel } from "@/tests/stand-ins/model";
import { startWebSite } from "@/tests/stand-ins/web-site";
import { startApp } from "@/tests/support/app";
import { readAnswer, until } from "@/tests/support/chat";
import { query } from "@/tests/support/database";

const TOKEN = 'a "metrics" token-0123456789';
const TRACE = "0af7651916cd43dd8448eb211c80319c";
const WORDS = "kumquat";
let app, model, collector, response;
const lines = [];
const exported = [];

beforeAll(async () => {
  model = await startModel();
  collector = await startWebSite(({ body }, reply) => {
    exported.push(JSON.parse(body));
    reply.end("{}");
  });
  for (const stream of ["log", "error"])
    vi.spyOn(console, stream).mockImplementation((line) => lines.push(JSON.parse(line)));
  app = await startApp({
    ...model.env,
    A0P_LOG_FORMAT: "json",
    A0P_METRICS_TOKEN: TOKEN,
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://${collector.host}`,
  });
  await app.api("/api/settings", { method: "PATCH", json: { autoTitles: false } });
  model.script = rounds(call("write_file", { path: `${WORDS}.txt`, content: WORDS }), WORDS);
  response = await app.api("/api/chat", {
    json: { id: WORDS, message: { parts: [{ type: "text", text: WORDS }] } },
    headers: { "x-request-id": "from-the-proxy", traceparent: `00-${TRACE}-b7ad6b7169203331-01` },
  });
  await readAnswer(response).finished;
  await app.api(`/api/chat/${WORDS}`);
  await app.api(`/api/webhooks/${WORDS}`, { json: {}, token: null });
});
afterAll(async () => {
  await app.stop();
  vi.restoreAllMocks();
  await Promise.all([model.stop(), collector.close()]);
});

test("each request is one line of JSON, under its id and its route's name", async () => {
  expect(response.headers.get("x-request-id")).toBe("from-the-proxy");
  expect(lines).toContainEqual(
    expect.objectContaining({
      level: "info",
      requestId: "from-the-proxy",
      method: "POST",
      route: "/api/chat",
      status: 200,
    }),
  );
  expect(lines).toContainEqual(expect.objectContaining({ route: "/api/webhooks/{secret}", status: 404 }));
  expect(JSON.stringify(lines)).not.toContain(WORDS);

  const odd = await app.api("/api/tokens", { headers: { "x-request-id": 'two "words"' } });
  expect(odd.headers.get("x-request-id")).toMatch(/^[\da-f-]{36}$/);
});

test("a fault is logged without secrets, under the id that its caller is told", async () => {
  app.runtime.log(`The token is ${TOKEN}`);
  expect(lines.at(-1).message).not.toContain("0123456789");

  await query(app.databaseUrl, "alter table projects rename to mislaid");
  const failed = await app.api("/api/projects");
  await query(app.databaseUrl, "alter table mislaid rename to projects");
  const requestId = failed.headers.get("x-request-id");
  expect((await failed.json()).error.message).toContain(requestId);
  expect(lines).toContainEqual(
    expect.objectContaining({ level: "error", requestId, error: expect.stringContaining("projects") }),
  );
});

test("Prometheus reads the process's figures with its own token, and no other", async () => {
  expect((await app.api("/api/prometheus")).status).toBe(401);
  const text = await (await app.api("/api/prometheus", { token: TOKEN })).text();
  const [{ usd }] = await query(
    app.databaseUrl,
    "select sum(cost_micros)::float / 1e6 as usd from model_calls",
  );
  expect(Number(/^a0p_model_cost_usd_total\S+ (\S+)/m.exec(text)[1])).toBeCloseTo(usd, 8);
  expect(text).toMatch(/^a0p_model_calls_total\{.*outcome="done"\} 2$/m);
  expect(text).toContain('a0p_turn_seconds_count{end="done"} 1');
  expect(text).toContain('a0p_request_seconds_count{method="GET",route="/api/chat/{id}",status="200"} 1');
  expect(text).toMatch(/^a0p_database_connections [1-9]/m);
  expect(text).not.toContain(WORDS);
});

test("a trace joins the caller's, and shows a turn's steps without anybody's words", async () => {
  await Promise.all(app.runtime.observers.map((observer) => observer.flush?.()));
  await until(() => exported.length > 0);
  const spans = exported.flatMap(({ resourceSpans }) => resourceSpans[0].scopeSpans[0].spans);
  const ours = spans.filter(({ traceId }) => traceId === TRACE);
  const nameOf = (id) => ours.find(({ spanId }) => spanId === id)?.name ?? "the caller";
  expect(ours.map(({ name, parentSpanId }) => `${nameOf(parentSpanId)} > ${name}`).sort()).toEqual([
    "POST /api/chat > turn",
    "the caller > POST /api/chat",
    "turn > chat stand-in",
    "turn > chat stand-in",
    "turn > execute_tool write_file",
  ]);
  expect(JSON.stringify(exported)).not.toContain(WORDS);
});
