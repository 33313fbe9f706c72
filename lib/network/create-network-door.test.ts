import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { selfSigned, startWebSite } from "@/tests/stand-ins/web-site";
import { scratchWorkspace } from "@/tests/support/scratch-workspace";
import { createNetworkDoor } from "./create-network-door";

async function site(answer = (_request, response) => response.end("hello")) {
  const started = await startWebSite(answer);
  onTestFinished(started.close);
  return started;
}
const redirect = (status, location) => (_request, response) => response.writeHead(status, { location }).end();
const doorTo = (allowHosts, options = {}) =>
  createNetworkDoor({ allowHosts, resolve: async () => ["127.0.0.1"], ...options });

test("connects to the address that it resolved, and asks only once", async () => {
  const { port, requests } = await site();
  const resolve = vi.fn(async () => ["127.0.0.1"]);
  const page = await doorTo([`site.test:${port}`], { resolve }).fetchPage(`http://site.test:${port}/a`);
  expect(page).toMatchObject({ url: `http://site.test:${port}/a`, status: 200, truncated: false });
  expect(Buffer.from(page.body).toString()).toBe("hello");
  expect(requests[0].headers.host).toBe(`site.test:${port}`);
  expect(resolve).toHaveBeenCalledTimes(1);
});

test.each(["site.test", "127.0.0.1", "2130706433", "0x7f.1", "0177.0.0.1", "[::ffff:127.0.0.1]"])(
  "refuses %s at every entrance, without connecting",
  async (host) => {
    const { port, connections } = await site();
    const door = doorTo(["127.0.0.1:1", `other.test:${port}`]);
    const refusal = { code: "forbidden", message: expect.stringContaining("A0P_ALLOW_HOSTS") };
    await expect(door.fetchPage(`https://${host}:${port}/`)).rejects.toMatchObject(refusal);
    await expect(door.fetch(`https://${host}:${port}/`)).rejects.toMatchObject(refusal);
    await expect(door.connect(host, port)).rejects.toMatchObject(refusal);
    expect(connections()).toBe(0);
  },
);

test("one private address among public ones refuses the name", async () => {
  const { port, connections } = await site();
  const door = doorTo([], { resolve: async () => ["127.0.0.1", "93.184.215.14"] });
  await expect(door.connect("site.test", port)).rejects.toMatchObject({ code: "forbidden" });
  expect(connections()).toBe(0);
});

test.each([
  ["http://site.test/", /Use https/],
  ["file:///notes.txt", /Only https/],
  ["data:text/plain,hi", /Only https/],
  ["https://me:pw@site.test/", /password/],
  ["not an address", /not a web address/],
])("refuses %s before resolving it", async (url, message) => {
  const resolve = vi.fn();
  await expect(doorTo([], { resolve }).fetchPage(url)).rejects.toThrow(message);
  expect(resolve).not.toHaveBeenCalled();
});

test("checks where a redirect leads", async () => {
  const closed = await site();
  const open = await site(redirect(302, `https://inside.test:${closed.port}/`));
  await expect(doorTo([open.host]).fetchPage(open.url)).rejects.toMatchObject({ code: "forbidden" });
  expect(closed.connections()).toBe(0);
});

test("keys follow a redirect within an origin, and never out of it", async () => {
  const other = await site();
  const first = await site((request, response) =>
    redirect(302, request.url === "/" ? "/next" : other.url)(request, response),
  );
  const headers = { Authorization: "secret", Cookie: "secret", "X-Token": "secret", Accept: "text/plain" };
  const page = await doorTo([first.host, other.host]).fetchPage(first.url, { headers });
  expect(page.url).toBe(`${other.url}/`);
  expect(first.requests[1].headers["x-token"]).toBe("secret");
  expect(other.requests[0].headers.accept).toBe("text/plain");
  expect(JSON.stringify(other.requests)).not.toContain("secret");
});

test("a body is not sent on to another origin", async () => {
  const other = await site();
  const first = await site(redirect(307, other.url));
  const posted = doorTo([first.host, other.host]).fetchPage(first.url, { method: "POST", body: "secret" });
  await expect(posted).rejects.toMatchObject({ code: "forbidden" });
  expect(other.connections()).toBe(0);
});

test("a redirect loop ends", async () => {
  const { host, url } = await site(redirect(302, "/"));
  await expect(doorTo([host]).fetchPage(url)).rejects.toThrow(/more than 10 times/);
});

test("the size limit counts bytes after decompression", async () => {
  const bomb = gzipSync(gzipSync(Buffer.alloc(64 * 1024 * 1024)));
  const { host, url } = await site((_request, response) =>
    response.writeHead(200, { "content-encoding": "gzip, gzip" }).end(bomb),
  );
  const page = await doorTo([host]).fetchPage(url);
  expect([page.body.length, page.truncated]).toEqual([5 * 1024 * 1024, true]);
});

test("a page that never ends meets the time limit, or the caller's signal", async () => {
  const { host, url } = await site((_request, response) => response.write("a"));
  await expect(doorTo([host], { pageTimeoutMs: 200 }).fetchPage(url)).rejects.toThrow(/within 0.2 s/);
  const stop = new AbortController();
  setTimeout(() => stop.abort(new Error("stopped")), 50);
  await expect(doorTo([host]).fetchPage(url, { signal: stop.signal })).rejects.toThrow("stopped");
});

test("fetch takes a Request with a form, and hands a redirect back", async () => {
  const { host, url, requests } = await site(redirect(307, "/elsewhere"));
  const body = new FormData();
  body.set("field", "value");
  const response = await doorTo([host]).fetch(new Request(url, { method: "POST", body }));
  expect(response.status).toBe(307);
  expect(requests).toMatchObject([{ method: "POST", body: expect.stringContaining('name="field"') }]);
});

test("TLS verifies the certificate against the host's name, not the pinned address", async () => {
  const pem = selfSigned("site.test");
  const { port, close } = await startWebSite((_request, response) => response.end(), pem);
  onTestFinished(close);
  const hosts = [`site.test:${port}`, `other.test:${port}`];
  await expect(doorTo(hosts).fetchPage(`https://${hosts[0]}/`)).rejects.toThrow(/certificate/);

  // Node takes further authorities only as it starts.
  const { workspace } = await scratchWorkspace({ "ca.pem": pem });
  const script = `
    const { createNetworkDoor } = await import("./lib/network/create-network-door.ts");
    const allowHosts = ${JSON.stringify(hosts)};
    const door = createNetworkDoor({ allowHosts, resolve: async () => ["127.0.0.1"] });
    for (const host of allowHosts) console.log(await door.fetchPage("https://" + host).then((page) => "" + page.status, String));`;
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ["--import", "tsx", "--input-type=module", "-e", script],
    {
      env: { NODE_EXTRA_CA_CERTS: `${workspace}/ca.pem` },
    },
  );
  expect(stdout).toMatch(/^200\n.*other.test has a certificate/);
});

test("failures are put in words", async () => {
  const gone = await startWebSite(() => {});
  await gone.close();
  await expect(doorTo([gone.host]).fetchPage(gone.url)).rejects.toThrow("127.0.0.1 refused the connection.");
  const resolve = () => Promise.reject(Object.assign(new Error(), { code: "ENOTFOUND" }));
  await expect(doorTo([], { resolve }).fetchPage("https://nil.test/")).rejects.toThrow(
    "nil.test was not found",
  );
  expect(() => doorTo(["http://nas.local"])).toThrow(/A0P_ALLOW_HOSTS.*host:port/);
});
