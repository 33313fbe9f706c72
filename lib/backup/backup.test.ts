import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, expect, it } from "vitest";
import { migrateDatabase } from "@/db/migrate";
import { readCheckpoint, writeCheckpoints } from "@/lib/audit/checkpoints";
import { startImport } from "@/lib/import/start-import";
import { runtimeFor } from "@/lib/runtime/caller";
import { createRuntime } from "@/lib/runtime/create-runtime";
import { rotateKey } from "@/lib/secrets/rotate-key";
import { startBlob } from "@/tests/stand-ins/blob";
import { call, rounds, startModel } from "@/tests/stand-ins/model";
import { migrationsUpTo, newMachine, restoreInto, started } from "@/tests/support/backups";
import { openChat, verifyChain } from "@/tests/support/chat";
import { everyRow, query } from "@/tests/support/database";
import { filesClient, MB, treeOf } from "@/tests/support/files";
import { manyConversations, untilImport } from "@/tests/support/imports";
import { connect } from "./catalogue";
import { newTally } from "./tally";
import { writeBackup } from "./write-backup";

const PASSPHRASE = "correct horse battery";
const API_KEY = "sk-sealed-in-the-database-0123456789";
const MIGRATIONS = "db/migrations";
const large = randomBytes(MB + 1);
let blob, model;
const warnings = [];
const warn = (warning) => warnings.push(warning);

beforeAll(async () => {
  [blob, model] = await Promise.all([
    startBlob(),
    startModel(undefined, { apiKey: API_KEY, wordByWord: false }),
  ]);
});
afterAll(() => Promise.all([blob.close(), model.stop()]));

async function backUp(env, migrationsFolder = MIGRATIONS) {
  const client = await connect(env.DATABASE_URL);
  const source = { client, env, dataDir: env.A0P_DATA_DIR, secret: env.A0P_SECRET, tally: newTally() };
  return buffer(writeBackup({ ...source, migrationsFolder, warn }, PASSPHRASE)).finally(() => client.end());
}

const restore = (bytes, env, options) => restoreInto(env, bytes, PASSPHRASE, { warn, ...options });

const rowsOf = async ({ DATABASE_URL }) =>
  (await everyRow(DATABASE_URL)).filter((row) => !/^(stored_files|file_stamps|loose_blobs) /.test(row));
const rulesOf = ({ DATABASE_URL }) =>
  query(
    DATABASE_URL,
    `select conname as name, pg_get_constraintdef(oid) as rule from pg_constraint where connamespace = 'public'::regnamespace
    union all select tgname, tgenabled::text from pg_trigger where not tgisinternal order by 1, 2`,
  );

it("moves a running a0p from a laptop to a host and back, with its secrets, chains, files and queued work", async () => {
  const laptop = await started({ A0P_ALLOW_HOSTS: new URL(model.url).host });
  const slot = { provider: "openai-compatible", baseUrl: model.url, model: "stand-in", apiKey: API_KEY };
  expect((await laptop.api("/api/agent/slots/a", { method: "PATCH", json: slot })).status).toBe(200);
  const files = await filesClient(laptop);
  files.put({ "note.md": "before", "déjà vu/run.sh": "echo", large, "binned.txt": "binned" });
  fs.chmodSync(files.at("déjà vu/run.sh"), 0o755);
  fs.symlinkSync("note.md", files.at("link"));
  fs.mkdirSync(files.at("hollow"));
  fs.writeFileSync(Buffer.concat([Buffer.from(files.at("caf")), Buffer.from([0xe9])]), "");
  const binned = await files.post("delete", { path: "binned.txt" });
  const body = new FormData();
  body.append("file", new Blob(["attached"]), "a.txt");
  const { attachments } = await files.reply(laptop.api("/api/attachments", { method: "POST", body }));
  const chat = openChat(laptop);
  model.script = rounds(call("write_file", { path: "note.md", content: "after" }), 'Done \\ "so" \u{1f600}');
  const answer = await chat.say("Go.");
  await writeCheckpoints(laptop.runtime);
  const whileRunning = await backUp(laptop.env);
  expect(warnings.splice(0)).toEqual([expect.stringMatching(/caf. could not be read/)]);
  expect(whileRunning.includes(laptop.env.A0P_SECRET)).toBe(false);

  const same = { A0P_OWNER_TOKEN: laptop.ownerToken, A0P_ALLOW_HOSTS: laptop.env.A0P_ALLOW_HOSTS };
  const startOn = async (env) => {
    const app = await started({ ...env, ...same });
    return { ...app, api: (path, init) => app.api(path, { ...init, token: laptop.ownerToken }) };
  };
  const hosted = await startOn(await restore(whileRunning, await newMachine(blob.env)));
  expect(await readCheckpoint(runtimeFor(hosted.runtime, files.userId))).toBeDefined();
  expect(await (await hosted.api(attachments[0].url)).text()).toBe("attached");
  await hosted.api(`/api/chat/${chat.id}/changes/${answer.id}/undo`, { json: {} });
  await hosted.api(`/api/files/bin/${binned.id}/restore`, { json: {} });
  // Sent to a runtime that has no workers, the import stays queued.
  await hosted.instances[0].stop();
  const idle = await createRuntime(hosted.runtime.config);
  const content = Buffer.from(JSON.stringify(manyConversations(2)));
  const queued = await startImport(runtimeFor({ ...idle, jobs: { wake() {} } }, files.userId), [
    { filename: "c.json", content },
  ]);
  await idle.database.close();

  const env = await restore(await backUp(hosted.env), await newMachine({}, { empty: true }));
  expect(await rowsOf(env)).toEqual(await rowsOf(hosted.env));
  expect(await rulesOf(env)).toEqual(
    expect.arrayContaining((await rulesOf(laptop.env)).filter(({ name }) => !name.includes("graphile"))),
  );
  const home = await startOn(env);
  const at = (path) => join(home.dataDir, "workspaces", files.userId, path);
  expect(treeOf(at(""))).toEqual({
    ...{ "note.md": "before", "déjà vu/run.sh": "echo", "binned.txt": "binned", "uploads/a.txt": "attached" },
    large: large.toString(),
  });
  expect([
    fs.statSync(at("déjà vu/run.sh")).mode & 0o777,
    fs.readlinkSync(at("link")),
    fs.readdirSync(at("hollow")),
  ]).toEqual([0o755, "note.md", []]);
  expect(await untilImport(home, queued.id)).toMatchObject({ status: "done", imported: 2 });
  model.script = () => "The key opened.";
  expect(JSON.stringify(await openChat(home, { id: chat.id }).say("Again."))).toContain("The key opened.");
  expect(await verifyChain(home)).toMatchObject({ valid: true });
  expect(warnings).toEqual([]);

  await expect(restore(whileRunning, env)).rejects.toThrow("This a0p is not empty");
  const target = await newMachine(blob.env);
  const before = [await rowsOf(target), blob.blobs.size];
  await expect(restore(whileRunning.subarray(0, -100), target)).rejects.toThrow("cut off");
  const keepKey = () => fs.readFileSync(join(target.A0P_DATA_DIR, "missing"));
  await expect(restore(whileRunning, { ...target, BLOB_READ_WRITE_TOKEN: "" }, { keepKey })).rejects.toThrow(
    "ENOENT",
  );
  expect([await rowsOf(target), blob.blobs.size]).toEqual(before);
  expect(fs.readdirSync(target.A0P_DATA_DIR)).toEqual([]);
}, 180_000);

it("loads an older backup at its own migration and migrates it, and refuses a newer one, another key and a used database", async () => {
  const old = await newMachine({ A0P_SECRET: "the key of an older a0p" }, { empty: true });
  const first = migrationsUpTo(2);
  await migrateDatabase(old.DATABASE_URL, first);
  await query(
    old.DATABASE_URL,
    `insert into users (id, email, role) values ('owner', 'o@example.test', 'owner'); create table theirs (id int)`,
  );
  const bytes = await backUp(old);
  expect(warnings.splice(0)).toEqual(["The table theirs is not a0p's, and is left out."]);

  const target = await newMachine();
  await expect(restore(bytes, target, { migrationsFolder: migrationsUpTo(1) })).rejects.toThrow("newer a0p");
  await expect(restore(bytes, { ...target, A0P_SECRET: "another key" })).rejects.toThrow("A0P_SECRET is set");
  await expect(restore(bytes, { ...old })).rejects.toThrow("it has a table theirs");
  await restore(bytes, target);
  // A later migration gives each user a heartbeat.
  expect(await query(target.DATABASE_URL, "select user_id from heartbeats")).toEqual([{ user_id: "owner" }]);
  await migrateDatabase(target.DATABASE_URL, MIGRATIONS);
});

it("writes no backup that its key would not open: in the middle of a change of keys, or with the old key", async () => {
  const { env, another } = await started({});
  const changed = { ...env, A0P_SECRET: "the new key of this a0p", A0P_SECOND_SECRET: env.A0P_SECRET };
  const { runtime } = await another(changed);
  for (const settings of [env, changed]) await expect(backUp(settings)).rejects.toThrow("is being changed");
  await rotateKey(runtime);
  await expect(backUp(env)).rejects.toThrow("a different instance key");
  expect((await restore(await backUp(changed), await newMachine())).A0P_SECRET).toBe(changed.A0P_SECRET);
});
