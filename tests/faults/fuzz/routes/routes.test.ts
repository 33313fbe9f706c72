import { expect, it, onTestFinished } from "vitest";
import { startWebSite } from "../../../stand-ins/web-site";
import { launch } from "../../../support/launcher";
import { apiAt } from "../../../support/server";
import { fuzzRoutes, outcomeOf } from "./fuzz-routes";
import { pinAddresses } from "./pin-addresses";
import { confinedTo } from "./stage";

async function siteThat(answer) {
  const site = await startWebSite(answer);
  onTestFinished(site.close);
  return site;
}

it("finds a 500 that only one awkward value causes", async () => {
  const schema = { type: "object", properties: { name: { type: "string" } }, required: ["name"] };
  const paths = { "/things": { post: { requestBody: { content: { "application/json": { schema } } } } } };
  const site = await siteThat(({ body }, response) =>
    response.writeHead(body.includes("\\u0000") ? 500 : 200).end(JSON.stringify({ paths })),
  );
  const stage = { server: { api: apiAt(site.url, ""), output: () => "" }, site, cases: {}, known: () => [] };
  const { findings, succeeded } = await fuzzRoutes(stage, { seed: 1, runs: 150 });
  expect([...succeeded]).toEqual(["POST /things"]);
  expect(findings[0]).toMatch(/^500 at POST \/things.*\\u0000/s);
});

it("calls a reply that begins and never ends a hang", async () => {
  const site = await siteThat((_, response) => response.write("More soon"));
  expect(await outcomeOf({ api: apiAt(site.url, "") }, { address: "/" }, 50)).toBe("hang");
});

it("points every address in a body at the stand-in", () => {
  const site = { url: "http://127.0.0.1:9", host: "127.0.0.1:9", port: 9 };
  const body = { trigger: { url: "a" }, hosts: ["b"], host: "c", port: 22, provider: "openai", name: "d" };
  expect(pinAddresses(body, site)).toEqual({
    ...{ trigger: { url: `${site.url}/a` }, hosts: [site.host], host: "127.0.0.1", port: 9 },
    ...{ provider: "openai", baseUrl: site.url, name: "d" },
  });
});

it("keeps a confined process from any server but its stand-ins", async () => {
  const [allowed, other] = await Promise.all([0, 1].map(() => siteThat((_, response) => response.end())));
  const script = "for (const url of process.argv.slice(1)) await fetch(url).catch(() => {})";
  const urls = [allowed.url, other.url, `http://localhost:${other.port}`];
  const child = launch(
    [process.execPath, "--input-type=module", "-e", script, ...urls],
    confinedTo([allowed.url]),
  );
  expect(await child.exited).toBe(0);
  expect([allowed.requests.length, other.connections()]).toEqual([1, 0]);
  expect(child.output()).toBe(`confined: ${other.host}\nconfined: localhost:${other.port}\n`);
});
