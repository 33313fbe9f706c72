import { randomBytes, randomUUID } from "node:crypto";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { drizzle } from "drizzle-orm/node-postgres";
import fc from "fast-check";
import pg from "pg";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { startBlob } from "@/tests/stand-ins/blob";
import { createTestDatabase } from "@/tests/support/database";
import { MB, treeOf } from "@/tests/support/files";
import { openStorage } from "./open-storage";
import { uploadOrigins } from "./upload-origins";

let blob, database, pool, dataDir, user;
beforeAll(async () => {
  [blob, database] = await Promise.all([startBlob(), createTestDatabase()]);
  pool = new pg.Pool({ connectionString: database.url });
  dataDir = fs.mkdtempSync(join(tmpdir(), "a0p-"));
});
afterAll(async () => {
  await Promise.all([blob.close(), pool.end()]);
  await database.drop();
  fs.rmSync(dataDir, { recursive: true });
});
async function newUser() {
  const id = randomUUID();
  await pool.query("insert into users (id, email, role) values ($1, $1, 'member')", [id]);
  return id;
}
beforeEach(async () => {
  user = await newUser();
  blob.before = async () => {};
});

const open = (env) => openStorage({ env, dataDir }, drizzle(pool));
const change = (storage, work, who = user) => storage.saving(async () => work(await storage.workspace(who)));
const write = (files) => (root) => {
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), content);
  }
};
const remove = (path) => (root) => fs.rmSync(join(root, path), { recursive: true, force: true });
const filesIn = async (storage, who = user) => treeOf(await storage.workspace(who));
async function sweepLater(storage) {
  await pool.query("update loose_blobs set expires_at = now()");
  await storage.sweep();
}

describe.each(["a folder", "Blob"])("storage in %s, on two instances", (kind) => {
  let one, other;
  beforeEach(() => {
    [one, other] = [0, 1].map(() => open(kind === "Blob" ? blob.env : {}));
  });

  it("keeps, replaces, lists, lends and removes by key", async () => {
    const large = randomBytes(8 * MB + 5);
    const contents = {
      "a/one": Buffer.from("old"),
      "a/empty": Buffer.alloc(0),
      "a/b/large": large,
      a0: large.subarray(0, 1),
    };
    for (const [key, content] of Object.entries(contents)) await one.put(`${user}/${key}`, content);
    await other.put(`${user}/a/one`, Buffer.from("new"));
    expect(await text(await one.open(`${user}/a/one`))).toBe("new");
    expect(await text(await other.open(`${user}/a/empty`))).toBe("");
    expect(large.equals(await other.withPath(`${user}/a/b/large`, fs.promises.readFile))).toBe(true);
    expect((await other.names(`${user}/a`)).sort()).toEqual(["b", "empty", "one"]);

    await other.remove(`${user}/a`);
    expect(await one.names(user)).toEqual(["a0"]);
    expect([await one.open(`${user}/a/one`), await one.modifiedMs(`${user}/a/one`)]).toEqual([
      undefined,
      undefined,
    ]);
  });

  it("keeps nothing of content that breaks off, and passes the reason on", async () => {
    async function* broken() {
      yield Buffer.from("half");
      throw new Error("Cut off.");
    }
    await expect(one.put(`${user}/half`, broken())).rejects.toThrow("Cut off.");
    expect(await other.names(user)).toEqual([]);
  });

  it("shares a workspace with its odd names, empty folders, links, permissions and times", async () => {
    const files = { "100% é\\?#'\n.txt": "odd", "bin/run": "echo", empty: "" };
    await change(one, (root) => {
      write(files)(root);
      fs.chmodSync(`${root}/bin/run`, 0o755);
      fs.utimesSync(`${root}/empty`, 1000, 1000);
      fs.mkdirSync(`${root}/hollow`);
      fs.symlinkSync("bin/run", `${root}/link`);
    });
    const root = await other.workspace(user);
    expect(treeOf(root)).toEqual(files);
    expect([fs.statSync(`${root}/bin/run`).mode & 0o777, fs.statSync(`${root}/empty`).mtimeMs]).toEqual([
      0o755, 1e6,
    ]);
    expect([fs.readdirSync(`${root}/hollow`), fs.readlinkSync(`${root}/link`)]).toEqual([[], "bin/run"]);
  });

  it("removes every file of one user, and none of another's", async () => {
    const neighbour = await newUser();
    const keysOf = (id) => [
      `attachments/${id}/a`,
      `undo/${id}/copies/a`,
      `checkpoints/${id}.json`,
      `imports/${id}/file`,
    ];
    for (const id of [user, neighbour]) {
      await pool.query(
        "insert into imports (id, user_id, filename, status, lease_until, counts) values ($1, $1, '', 'running', now(), '{}')",
        [id],
      );
      for (const key of keysOf(id)) await one.put(key, Buffer.from(id));
      await change(one, write({ "a.txt": id }), id);
    }
    await other.removeUser(user);
    expect(await Promise.all(keysOf(user).map((key) => one.open(key)))).toEqual(Array(4).fill(undefined));
    expect([await filesIn(one), await filesIn(other, neighbour)]).toEqual([{}, { "a.txt": neighbour }]);
    for (const key of keysOf(neighbour)) expect(await text(await other.open(key))).toBe(neighbour);
    expect([...blob.blobs.values()].filter((content) => content.equals(Buffer.from(user)))).toEqual([]);
  });
});

describe("the cache of Blob", () => {
  let one, other;
  beforeEach(() => {
    [one, other] = [open(blob.env), open(blob.env)];
  });
  /** `first` is saved while `second`, which began before it, is still at work on the other instance. */
  const overlap = (first, second, who = user) =>
    change(
      other,
      async (root) => {
        second(root);
        await change(one, first, who);
      },
      who,
    );

  it("calls Blob for nothing but new content", async () => {
    await change(one, write({ "a/x": "same", "a/y": "same" }));
    await filesIn(other);
    blob.requests.length = 0;
    await change(other, () => {});
    await change(one, (root) => fs.renameSync(`${root}/a`, `${root}/b`));
    expect(blob.requests).toEqual([]);
    expect(await filesIn(other)).toEqual({ "b/x": "same", "b/y": "same" });
  });

  it.each([
    ["one file", write({ "d/a": "first" }), write({ "d/a": "second", more: "x" }), { "d/a": "first" }],
    ["a folder that has gone", remove("d"), write({ "d/b": "second" }), {}],
    [
      "a folder that has gained a file",
      write({ "d/b": "first" }),
      remove("d"),
      { "d/a": "old", "d/b": "first" },
    ],
  ])("refuses the whole of a later change to %s", async (_, first, second, expected) => {
    await change(one, write({ "d/a": "old" }));
    await expect(overlap(first, second)).rejects.toMatchObject({ code: "conflict" });
    expect([await filesIn(one), await filesIn(other)]).toEqual([expected, expected]);
  });

  it("acknowledges nothing that Blob refused, nor other work that was thrown away with it", async () => {
    await change(one, write({ a: "kept" }));
    const bystander = change(one, async (root) => {
      write({ b: "also lost" })(root);
      blob.before = () => Promise.reject(blob.refuse(403, "store_suspended"));
      await expect(change(one, write({ a: "lost" }))).rejects.toThrow(
        "File storage failed: This store has been suspended.",
      );
      blob.before = async () => {};
    });
    await expect(bystander).rejects.toMatchObject({ code: "unavailable" });
    expect(await filesIn(one)).toEqual({ a: "kept" });
  });

  it("does not take a lost cache for deleted files", async () => {
    await change(one, write({ a: "kept" }));
    const lose = () => fs.rmSync(dirname(one.pathOf("")), { recursive: true });
    lose();
    expect(await filesIn(one)).toEqual({ a: "kept" });
    const losing = change(one, (root) => [lose(), write({ b: "lost" })(root)]);
    await expect(losing).rejects.toThrow("The server lost its copy");
    expect([await filesIn(one), await filesIn(other)]).toEqual([{ a: "kept" }, { a: "kept" }]);
  });

  it("names a workspace that the cache cannot hold, and content that has been damaged", async () => {
    await change(one, write({ large: Buffer.alloc(MB + 1) }));
    await expect(open({ ...blob.env, A0P_CACHE_MB: "1" }).workspace(user)).rejects.toThrow(
      /cache of 1 MB.*A0P_CACHE_MB/,
    );
    await one.put(`${user}/a`, Buffer.from("whole"));
    [...blob.blobs.values()].at(-1).fill(0);
    await expect(buffer(await one.open(`${user}/a`))).rejects.toThrow(
      "missing from the Blob store, or damaged",
    );
  });

  it("sweeps content once no file has it, and not before its time", async () => {
    const held = () =>
      [...blob.blobs.values()]
        .filter((content) => content.includes(user))
        .map(String)
        .sort();
    await change(one, write({ a: `${user} old`, b: `${user} shared`, c: `${user} shared` }));
    await change(other, (root) => [write({ a: `${user} new` })(root), remove("b")(root)]);
    await one.sweep();
    expect(held()).toHaveLength(3);
    await sweepLater(one);
    expect(held()).toEqual([`${user} new`, `${user} shared`]);
  });

  it("holds exactly what was acknowledged, however two instances overlap", async () => {
    const path = fc
      .array(fc.constantFrom("a", "b"), { minLength: 1, maxLength: 2 })
      .map((names) => names.join("/"));
    const edit = fc.tuple(
      fc.constantFrom("write", "write", "remove", "move"),
      path,
      path,
      fc.constantFrom("", "x", "y", "z"),
    );
    const run =
      ([kind, at, to, content]) =>
      (root) => {
        try {
          if (kind === "move") fs.renameSync(join(root, at), join(root, to));
          else (kind === "write" ? write({ [at]: content }) : remove(at))(root);
        } catch {
          // As when a file stands where a folder is needed.
        }
      };
    const outcomes = new Set();
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(edit, edit), { minLength: 4, maxLength: 8 }), async (rounds) => {
        const who = await newUser();
        let expected = {};
        for (const edits of rounds) {
          const [before, changes] = [expected, []];
          const [first, second] = edits.map((each, index) => (root) => {
            expect(treeOf(root)).toEqual(before);
            run(each)(root);
            const after = treeOf(root);
            const paths = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
            changes[index] = Object.fromEntries(paths.map((name) => [name, after[name]]));
          });
          const outcome = await overlap(first, second, who).then(
            () => "saved",
            (error) => error.code ?? Promise.reject(error),
          );
          outcomes.add(outcome);
          const [ours, theirs] = edits.map(([kind, at, to]) => (kind === "move" ? [at[0], to[0]] : [at[0]]));
          if (!ours.some((top) => theirs.includes(top))) expect(outcome).toBe("saved");
          expected = JSON.parse(
            JSON.stringify({ ...before, ...changes[0], ...(outcome === "saved" && changes[1]) }),
          );
          [one, other] = [other, one];
        }
        await sweepLater(one);
        expect(await filesIn(open(blob.env), who)).toEqual(expected);
      }),
      { seed: 10, numRuns: Number(process.env.RUNS ?? 12) },
    );
    expect([...outcomes].sort()).toEqual(["conflict", "saved"]);
  });
});

it("names the origin of direct uploads, and a setting that is wrong", () => {
  expect([uploadOrigins({}), uploadOrigins(blob.env)]).toEqual([[], ["https://vercel.com"]]);
  expect(() => open({ BLOB_READ_WRITE_TOKEN: "store_123" })).toThrow("BLOB_READ_WRITE_TOKEN");
  expect(() => open({ ...blob.env, A0P_CACHE_MB: "1 GB" })).toThrow("A0P_CACHE_MB");
});
