import { parse } from "csv-parse/sync";
import { beforeAll, expect, it } from "vitest";
import { openChat, until } from "@/tests/support/chat";
import { withChatApp } from "@/tests/support/chat-app";
import { addSlot } from "@/tests/support/configure";
import { query } from "@/tests/support/database";

const TITLE = '=HYPERLINK("x"), «日本語»';
const the = withChatApp();
const get = async (path, token = undefined) =>
  (await the.app.api(`/api/metrics/costs${path}`, { token })).json();
const csv = async (search) =>
  parse(Buffer.from(await (await the.app.api(`/api/metrics/costs/export?${search}`)).arrayBuffer()), {
    columns: true,
    bom: true,
  });
const costs = (groups) => groups.map(({ label, costUsd }) => [label, costUsd]);
const using = (tokens) => () => ({ text: "Yes", usage: { prompt_tokens: tokens, completion_tokens: 0 } });

beforeAll(async () => {
  await addSlot(the.app, "nop", the.model, { price: null });
  Object.assign(the.model, { script: using(3000), plain: using(100) });
  const [kept, deleted] = [openChat(the.app), openChat(the.app)];
  for (const chat of [kept, kept, deleted]) await chat.say("hi");
  await until(async () => (await get("")).total.calls === 5);
  await kept.say("hi", { slot: "nop" });
  await the.app.api(`/api/chat/${kept.id}`, { method: "PATCH", json: { title: TITLE } });
  await the.app.api(`/api/chat/${deleted.id}`, { method: "DELETE" });
  await query(
    the.app.databaseUrl,
    `insert into model_calls (id, user_id, cause, slot, provider, model, outcome, input_tokens, cache_read_tokens,
       cache_write_tokens, output_tokens, reasoning_tokens, cost_micros, estimated, created_at)
     select 'old' || n, (select id from users), 'api', 'a', 'p', 'm', 'done', 1, 0, 0, 1, 0, 1, n = 1, '2025-02-28T23:59:59.9Z'
     from generate_series(1, 2000) n`,
  );
});

it("adds up to the budget's figure by day, model, cause and conversation", async () => {
  const report = await get("");
  expect(report.total).toMatchObject({
    costUsd: (await (await the.app.api("/api/budget")).json()).spentUsd,
    unpricedTokens: 3000,
  });
  expect(costs(report.byDay)).toEqual([[new Date().toISOString().slice(0, 10), 0.0092]]);
  expect(costs(report.byModel)).toEqual([
    ["stand-in", 0.0092],
    ["nop", 0],
  ]);
  expect(costs(report.byCause)).toEqual([
    ["Chat", 0.009],
    ["Titles", 0.0002],
  ]);
  expect(costs(report.byConversation)).toEqual([
    [TITLE, 0.0061],
    ["", 0.0031],
  ]);
  expect(report.forecast).toMatchObject({ dailyUsd: 0.0092, limitReachedOn: null });
});

it("reports an earlier month, without a forecast, and refuses what is no month", async () => {
  expect(await get("?month=2025-02")).toMatchObject({
    total: { costUsd: 0.002, estimatedUsd: 0.000001 },
    forecast: null,
  });
  expect((await get("?month=2025-03")).total.calls).toBe(0);
  expect((await get("?month=2025-13")).error.message).toContain("must be a month");
});

it("pages through calls that share an instant, and shows another user none", async () => {
  const first = (await get("/history?month=2025-02&limit=500")).calls;
  const second = (await get(`/history?month=2025-02&limit=500&before=${first.at(-1).id}`)).calls;
  expect(new Set([...first, ...second].map(({ id }) => id)).size).toBe(1000);
  const { token } = await (
    await the.app.api("/api/admin/users", { json: { email: "m@example.test" } })
  ).json();
  expect([(await get("/history", token)).calls, (await get("", token)).byConversation]).toEqual([[], []]);
});

it("exports every call, and keeps a title from being a formula", async () => {
  expect(await csv("month=2025-02")).toHaveLength(2000);
  expect((await csv(""))[0]).toMatchObject({
    conversationTitle: `'${TITLE}`,
    costUsd: "",
    estimated: "false",
  });
  expect((await csv("by=conversation"))[0]).toMatchObject({
    label: `'${TITLE}`,
    costUsd: "0.0061",
    calls: "4",
  });
  expect((await csv("by=model")).at(-1)).toMatchObject({ label: "nop", costUsd: "" });
});
