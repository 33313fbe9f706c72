import { put } from "@vercel/blob/client";
import { afterAll, beforeAll, expect, it } from "vitest";
import { readCheckpoint, writeCheckpoints } from "@/lib/audit/checkpoints";
import { sweepFiles } from "@/lib/files/sweep-files";
import { runtimeFor } from "@/lib/runtime/caller";
import { startBlob } from "@/tests/stand-ins/blob";
import { call, rounds } from "@/tests/stand-ins/model";
import { until } from "@/tests/support/chat";
import { withChatApp } from "@/tests/support/chat-app";
import { query } from "@/tests/support/database";
import { filesClient, MB } from "@/tests/support/files";
import { manyConversations, untilImport } from "@/tests/support/imports";

let blob, second, here, there;
afterAll(() => blob.close());
const the = withChatApp(async () => {
  blob = await startBlob();
  return { ...blob.env, A0P_CACHE_MB: "4" };
});
beforeAll(async () => {
  second = { ...the.app, ...(await the.app.another()) };
  [here, there] = [await filesClient(the.app), await filesClient(second)];
});

const read = async (files, path) => (await files.get("read", { path })).content;
const ask = (json) => here.reply(the.app.api("/api/uploads", { json }));
const send = ({ pathname, token }, content) => put(pathname, content, { token, access: "private" });
async function sent(filename, content, purpose = "file") {
  const permit = await ask({ size: Buffer.byteLength(content), purpose });
  await send(permit, content);
  return { uploads: [{ id: permit.id, filename }] };
}
const uploadsInBlob = () => [...blob.blobs.keys()].filter((name) => name.includes("/uploads/"));

it("serves the Files page and the bin from either instance", async () => {
  await here.upload({ "a.txt": "one" }, "papers");
  const { version } = await there.get("read", { path: "papers/a.txt" });
  await there.post("write", { path: "papers/a.txt", content: "two", version });
  expect((await here.post("write", { path: "papers/a.txt", content: "late", version })).status).toBe(409);
  await here.post("zip", { path: "papers" });
  const { id } = await there.post("delete", { path: "papers" });
  expect((await here.get("bin")).items).toMatchObject([{ id, path: "papers" }]);
  await here.post(`bin/${id}/restore`, {});
  expect(await there.post("unzip", { path: "papers.zip" })).toMatchObject({ path: "papers-2" });
  expect([await read(there, "papers/a.txt"), await read(here, "papers-2/a.txt")]).toEqual(["two", "two"]);

  await here.post("delete", { path: "papers-2" });
  await sweepFiles(second.runtime, Date.now() + 31 * 86_400_000);
  expect((await here.get("bin")).items).toEqual([]);
});

it("saves what a tool writes, and undoes it on the other instance", async () => {
  await there.post("write", { path: "note.md", content: "before" });
  the.model.script = rounds(
    call("edit_file", { path: "note.md", old_text: "before", new_text: "after" }),
    call("write_file", { path: "new/b.txt", content: "b" }),
    "Done.",
  );
  const answer = await the.chat.say("Go.");
  expect([await read(there, "note.md"), await read(there, "new/b.txt")]).toEqual(["after", "b"]);
  await sweepFiles(second.runtime, Date.now() + 3_600_000);
  const undone = await there.reply(
    second.api(`/api/chat/${the.chat.id}/changes/${answer.id}/undo`, { json: {} }),
  );
  expect(undone.counts).toMatchObject({ undone: 2, standing: 0 });
  expect([await read(here, "note.md"), await read(here, "new/b.txt")]).toEqual(["before", undefined]);
});

it("takes in a file, an attachment and an import that went straight to Blob, each once", async () => {
  const file = await sent("../résumé.txt", "direct");
  expect((await there.post("upload", file)).files).toMatchObject([{ path: "uploads/résumé.txt", size: 6 }]);
  expect((await here.post("upload", file)).status).toBe(404);

  const attached = await there.reply(second.api("/api/attachments", { json: await sent("n.csv", "a,b") }));
  expect(attached.attachments).toMatchObject([{ mediaType: "text/csv", path: "uploads/n.csv" }]);
  expect(await (await the.app.api(attached.attachments[0].url)).text()).toBe("a,b");
  expect([await read(here, "uploads/résumé.txt"), await read(here, "uploads/n.csv")]).toEqual([
    "direct",
    "a,b",
  ]);

  const history = await sent("c.json", JSON.stringify(manyConversations(3)), "import");
  const { id } = await there.reply(second.api("/api/import", { json: history }));
  expect(await untilImport(the.app, id)).toMatchObject({ status: "done", imported: 3 });
  await until(async () => (await second.runtime.storage.names("imports")).length === 0);
  expect(uploadsInBlob()).toEqual([]);
});

it("holds a direct upload to its path, its size, its sender and the quota, and sweeps what nobody took in", async () => {
  expect((await ask({ size: 51 * MB })).error.message).toBe("A file may be at most 50 MB.");
  expect((await ask({ size: 3 * MB, purpose: "import" })).error.message).toBe(
    "An import may be at most 2 MB.",
  );
  expect((await ask({ size: 3 * MB })).error.message).toMatch(/quota of 2 MB.*A0P_CACHE_MB/);
  const permit = await ask({ size: 4 });
  await expect(send(permit, "12345")).rejects.toThrow("too large");
  await expect(send({ ...permit, pathname: "a0p/elsewhere" }, "1234")).rejects.toThrow("Pathname mismatch");
  await send(permit, "1234");
  await expect(send(permit, "4321")).rejects.toThrow("already exists");

  await query(the.app.databaseUrl, "update loose_blobs set uploader = 'another' where uploader is not null");
  expect((await there.post("upload", { uploads: [{ id: permit.id, filename: "a" }] })).status).toBe(404);
  // An import's token is not counted against the quota, but what it sent is, if it is taken in as a file.
  expect((await there.post("upload", await sent("big", Buffer.alloc(2 * MB), "import"))).status).toBe(413);

  expect(uploadsInBlob()).toEqual([permit.pathname]);
  await query(the.app.databaseUrl, "update loose_blobs set expires_at = now()");
  await sweepFiles(the.app.runtime, Date.now());
  expect([uploadsInBlob(), await read(there, "uploads/n.csv")]).toEqual([[], "a,b"]);
});

it("writes a user's checkpoint every five minutes at most, and when the instance stops", async () => {
  const seq = async () => (await readCheckpoint(runtimeFor(the.app.runtime, here.userId))).seq;
  async function act(path) {
    await there.post("folder", { path });
    await writeCheckpoints(second.runtime);
  }
  await writeCheckpoints(the.app.runtime);
  await act("first");
  const before = await until(seq);
  await act("second");
  expect(await seq()).toBe(before);
  await second.stop();
  expect(await seq()).toBeGreaterThan(before);
});
