import { expect, onTestFinished, test } from "vitest";
import { BRAVE_KEY, startSearch } from "@/tests/stand-ins/search";
import { toolCaller } from "@/tests/support/call-tool";
import { webTools } from "./index";

const HITS = [
  { title: "Tea & cake", url: "https://tea.test/a?b=1&c=2", snippet: "It's <80 °C,\n briefly." },
  { title: "Not a page", url: "javascript:x()", snippet: "" },
];
const TEXT = "1. Tea & cake\nhttps://tea.test/a?b=1&c=2\nIt's <80 °C, briefly.";

async function setUp(env = {}) {
  const service = await startSearch((query) => (query.includes("tea") ? HITS : []));
  onTestFinished(service.close);
  const call = toolCaller(webTools, { allowHosts: [service.host], env: { ...service.env, ...env } });
  return { ...service, search: (query) => call("web_search", { query }) };
}

test.each([
  [{}, "/html/"],
  [{ BRAVE_API_KEY: BRAVE_KEY }, "/res/v1/web/search"],
  [{ BRAVE_SEARCH_API_KEY: BRAVE_KEY }, "/res/v1/web/search"],
])("with %j it asks %s, and never repeats the query", async (env, path) => {
  const { search, requests } = await setUp(env);
  expect(await search("tea & https://made-up.test/")).toEqual({ text: TEXT, untrusted: true, fetched: true });
  expect((await search("https://made-up.test/")).text).toBe("No results. Try other words.");
  expect(requests.map(({ url }) => url.split("?")[0])).toEqual([path, path]);
});

test("a failed Brave falls back with a notice, and keeps its key", async () => {
  const { search, requests } = await setUp({ BRAVE_API_KEY: "wrong" });
  expect(await search("tea")).toMatchObject({
    text: TEXT,
    notice: expect.stringMatching(/BRAVE_API_KEY.*DuckDuckGo/),
  });
  expect(JSON.stringify(requests[1])).not.toContain("wrong");
});

test("DuckDuckGo's 202 is a failure, not an empty result", async () => {
  const { search, statuses } = await setUp();
  statuses.duckDuckGo = 202;
  await expect(search("tea")).rejects.toThrow("limiting searches");
});

test("when both fail, both reasons are given", async () => {
  const { search, statuses } = await setUp({ BRAVE_API_KEY: BRAVE_KEY });
  Object.assign(statuses, { brave: 429, duckDuckGo: 500 });
  expect(await search("tea")).toMatchObject({
    failed: true,
    text: expect.stringMatching(/HTTP 429.*HTTP 500/),
  });
});

test("a query cannot ask DuckDuckGo to pass it on to another site", async () => {
  const { search, requests } = await setUp();
  await search("\\tea !w a != b g!");
  expect(new URL(requests[0].url, "http://search.test").searchParams.get("q")).toBe("tea w a != b g");
});
