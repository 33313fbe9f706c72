import { readdir, readFile, rm, symlink } from "node:fs/promises";
import http from "node:http";
import path from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { LIMITS } from "@/engine/limits";
import { query } from "./support/database";
import { scratchWorkspace } from "./support/scratch-workspace";
import { startServer, type TestServer } from "./support/server";

const PNG = Buffer.from(
  "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c4890000000049444154",
  "hex",
);

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server?.stop());

function post(files, field = "file") {
  const body = new FormData();
  for (const [name, content, type] of files) body.append(field, new Blob([content], { type }), name);
  return server.api("/api/attachments", { method: "POST", body });
}
const upload = async (...files) => (await (await post(files)).json()).attachments;

async function workspace() {
  const [{ id }] = await query(server.databaseUrl, "select id from users where role = 'owner'");
  return path.join(server.dataDir, "workspaces", id);
}

/** Every row and file that an upload could leave behind. */
async function everythingStored() {
  const below = (name) => readdir(path.join(server.dataDir, name), { recursive: true }).catch(() => []);
  const rows = await query(server.databaseUrl, "select id from attachments order by id");
  return [...(await below("files")), ...(await below("workspaces")), ...rows.map(({ id }) => id)].sort();
}

test("files keep their names and bytes, and never overwrite one another", async () => {
  const name = '報告 "1".txt';
  const [first, second] = await upload([name, "one"], [name, "two!"]);
  expect(first).toEqual({
    id: expect.any(String),
    url: `/api/attachments/${first.id}`,
    filename: name,
    mediaType: "text/plain",
    size: 3,
    path: `uploads/${name}`,
  });
  expect(second.path).toBe('uploads/報告 "1"-2.txt');
  expect(await readFile(path.join(await workspace(), first.path), "utf8")).toBe("one");
  const served = await server.api(second.url);
  expect(await served.text()).toBe("two!");
  expect(served.headers.get("content-disposition")).toContain("UTF-8''%E5%A0%B1%E5%91%8A%20%221%22.txt");
});

test.each([
  ["photo.txt", PNG, "image/png", "inline"],
  ["page.png", "<html><script>x()</script>", "text/plain", "attachment"],
  ["drawing.svg", '<?xml version="1.0"?><svg onload="x()"/>', "text/plain", "attachment"],
  ["cars.csv", "BMW,1\nAudi,2\n", "text/csv", "attachment"],
  ["windows.CSV", Buffer.from("\ufeffa,b\r\n1,2\r\n", "utf16le"), "text/csv", "attachment"],
  ["paper", "%PDF-1.4\n", "application/pdf", "attachment"],
  ["zeros.txt", Buffer.alloc(64), "application/octet-stream", "attachment"],
  ["empty", "", "text/plain", "attachment"],
])("%s is typed by its content", async (name, content, mediaType, disposition) => {
  const [attachment] = await upload([name, content, "image/jpeg"]);
  const { headers } = await server.api(attachment.url);
  expect([attachment.mediaType, headers.get("content-type")]).toEqual([mediaType, mediaType]);
  expect(headers.get("content-disposition").split(";")[0]).toBe(disposition);
  expect(headers.get("x-content-type-options")).toBe("nosniff");
  expect(headers.get("content-security-policy")).toContain("sandbox");
});

test("only its owner gets an attachment", async () => {
  const [{ id, url }] = await upload(["mine.txt", "mine"]);
  expect((await server.api(url, { token: null })).status).toBe(401);
  await query(
    server.databaseUrl,
    "insert into users (id, email, role) values ('other', 'other@a0p.test', 'member')",
  );
  await query(server.databaseUrl, "update attachments set user_id = 'other' where id = $1", [id]);
  expect((await server.api(url)).status).toBe(404);
});

test("the limits themselves are allowed", async () => {
  const [largest] = await upload(["largest", Buffer.alloc(LIMITS.uploadFileBytes)]);
  expect((await (await server.api(largest.url)).arrayBuffer()).byteLength).toBe(LIMITS.uploadFileBytes);
  expect(await upload(...Array(LIMITS.uploadFiles).fill(["many", "x"]))).toHaveLength(LIMITS.uploadFiles);
});

const raw = (contentType, body) =>
  server.api("/api/attachments", { method: "POST", headers: { "content-type": contentType }, body });
const PART_START = '--b\r\nContent-Disposition: form-data; name="file"; filename="cut.txt"\r\n\r\n';

test.each([
  [
    413,
    "at most 50 MB",
    () =>
      post([
        ["small", "x"],
        ["big", Buffer.alloc(LIMITS.uploadFileBytes + 1)],
      ]),
  ],
  [413, "at most 50 files", () => post(Array(LIMITS.uploadFiles + 5).fill(["a", "x"]))],
  [422, 'named "file"', () => post([["a", "x"]], "document")],
  [422, "no file", () => raw("application/x-www-form-urlencoded", "file=a")],
  [400, "multipart/form-data", () => raw("application/json", "{}")],
  [400, "cut off", () => raw("multipart/form-data; boundary=b", `${PART_START}whole\r\n${PART_START}half`)],
  [
    400,
    "damaged",
    () => raw("multipart/form-data; boundary=b", "--b\r\n bad header\r\n\r\n\r\n--b\r\n bad\r\n\r\n"),
  ],
])("%i, %s: nothing is kept", async (status, message, send) => {
  const before = await everythingStored();
  const response = await send();
  expect([response.status, (await response.json()).error.message]).toEqual([
    status,
    expect.stringContaining(message),
  ]);
  expect(await everythingStored()).toEqual(before);
});

test("nothing is kept when the client goes away", async () => {
  const before = await everythingStored();
  const headers = {
    authorization: `Bearer ${server.ownerToken}`,
    "content-type": "multipart/form-data; boundary=b",
  };
  const request = http
    .request(`${server.url}/api/attachments`, { method: "POST", headers })
    .on("error", () => {});
  request.write(`${PART_START}whole\r\n${PART_START}${"half".repeat(50_000)}`);
  await vi.waitFor(async () => expect(await everythingStored()).toHaveLength(before.length + 2), 10_000);
  request.destroy();
  await vi.waitFor(async () => expect(await everythingStored()).toEqual(before), 10_000);
});

test("a link in the workspace does not lead the copy outside", async () => {
  const { outside } = await scratchWorkspace();
  const uploads = path.join(await workspace(), "uploads");
  await symlink(`${outside}/new.txt`, `${uploads}/new.txt`);
  expect(await upload(["new.txt", "x"])).toMatchObject([{ path: "uploads/new-2.txt" }]);
  await rm(uploads, { recursive: true });
  await symlink(outside, uploads);
  expect((await post([["new.txt", "x"]])).status).toBe(403);
  expect(await readdir(outside)).toEqual(["secret.txt"]);
  await rm(uploads);
});
