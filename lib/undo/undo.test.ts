import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { dirname } from "node:path";
import fc from "fast-check";
import { beforeEach, expect, it } from "vitest";
import { FILE_LIMITS } from "@/engine/files/limits";
import { changesBetween, mergeChanges } from "@/engine/undo/file-state";
import { sweepFiles } from "@/lib/files/sweep-files";
import { runtimeFor } from "@/lib/runtime/caller";
import { call, rounds } from "@/tests/stand-ins/model";
import { toolsOf } from "@/tests/support/chat";
import { turnsOf, withChatApp } from "@/tests/support/chat-app";
import { filesClient, MB } from "@/tests/support/files";
import { copyStoreOf } from "./copy-store";
import { putBack } from "./put-back";
import { openCall } from "./record-changes";
import { takeSnapshot } from "./take-snapshot";

const DAY = 86_400_000;
const the = withChatApp();
let files, user;
beforeEach(async () => {
  files = await filesClient(the.app);
  user = runtimeFor(the.app.runtime, files.userId);
  await files.reset();
});

const run = (command) => call("run_command", { command });
const changesOf = ({ id }) => files.reply(the.app.api(`/api/chat/${the.chat.id}/changes/${id}`));
const undo = ({ id }) =>
  files.reply(the.app.api(`/api/chat/${the.chat.id}/changes/${id}/undo`, { json: {} }));
const lines = (view) => view.files.map(({ change, path, state }) => `${change} ${path}: ${state}`);
function turn(...calls) {
  the.model.script = rounds(...calls, "Done.");
  return the.chat.say("Go.");
}

it("takes back what tools and commands did, destroys nothing, and tells the agent", async () => {
  const start = { "a.txt": "one", "old/run.sh": "echo", "node_modules/x.js": "x" };
  files.put(start);
  fs.chmodSync(files.at("old/run.sh"), 0o755);
  const answer = await turn(
    call("edit_file", { path: "a.txt", old_text: "one", new_text: "two" }),
    call("write_file", { path: "new/deep/b.txt", content: "b" }),
    call("write_file", { path: "node_modules/x.js", content: "y" }),
    run("echo more >> a.txt; rm -r old; echo t > t; rm t"),
  );
  expect(answer.metadata.wrote).toBe(true);
  expect(lines(await changesOf(answer))).toEqual([
    "changed a.txt: standing",
    "added new/deep/b.txt: standing",
    "changed node_modules/x.js: standing",
    "deleted old/run.sh: standing",
  ]);

  expect((await undo(answer)).counts).toEqual({ standing: 0, undone: 4, changed_since: 0, no_copy: 0 });
  expect(files.tree()).toEqual(start);
  expect(fs.existsSync(files.at("new"))).toBe(false);
  expect(fs.statSync(files.at("old/run.sh")).mode & 0o777).toBe(0o755);
  expect((await files.get("bin")).items.map(({ path }) => path).sort()).toEqual([
    "a.txt",
    "new",
    "node_modules/x.js",
  ]);

  await undo(answer);
  await turn();
  const told = JSON.stringify(turnsOf(the.model.requests.at(-1)).at(-1));
  expect(told.match(/the user undid.*?a\.txt.*?old\/run\.sh/g)).toHaveLength(1);
});

it("flags a file that was changed again, during the turn or since, and leaves it alone", async () => {
  files.put({ a: "1", b: "1", c: "1" });
  const meanwhile = () => {
    files.put({ c: "mine" });
    return run("printf + >> c");
  };
  const first = await turn(run("printf 2 | tee a b c; mkdir d; printf 2 > d/new"), meanwhile);
  const second = await turn(run("printf 3 > a"));
  files.put({ "d/mine": "mine" });
  expect(lines(await undo(first))).toEqual([
    "changed a: changed_since",
    "changed c: changed_since",
    "changed b: undone",
    "added d/new: undone",
  ]);
  expect(files.tree()).toEqual({ a: "3", b: "1", c: "mine+", "d/mine": "mine" });
  await undo(second);
  await undo(first);
  expect(files.tree().a).toBe("1");
});

it("says what it has no copy of, and moves such a file back if it was only moved", async () => {
  files.put({ moved: "", gone: "", "node_modules/x": "x" });
  for (const name of ["moved", "gone"]) fs.truncateSync(files.at(name), FILE_LIMITS.undoFileBytes + 1);
  const answer = await turn(run("mkdir to; mv moved to/; rm -r gone node_modules"));
  expect(lines(await changesOf(answer)).slice(0, 2)).toEqual([
    "deleted gone: no_copy",
    "deleted node_modules: no_copy",
  ]);
  await undo(answer);
  expect(fs.readdirSync(files.at(""))).toEqual(["moved"]);
  expect(fs.statSync(files.at("moved")).size).toBe(FILE_LIMITS.undoFileBytes + 1);
});

it("brings a deleted repository back whole, and never rewinds a part of one", async () => {
  files.put({ "r/a": "1" });
  const shell = (command) => execFileSync("sh", ["-c", command], { cwd: files.at("r") }).toString();
  const commit = (words) =>
    `git add . && git -c user.name=t -c user.email=t@example.test commit -qm ${words}`;
  shell(`git init -q --template= && ${commit("first")}`);
  const before = await takeSnapshot(user);
  shell(`printf 2 > a && ${commit("second")}`);
  const committed = mergeChanges([], changesBetween(before, await takeSnapshot(user)));
  expect(Object.fromEntries(await putBack(user, committed))).toEqual({
    "r/.git/logs/HEAD": "no_copy",
    "r/a": "undone",
  });

  expect(lines(await undo(await turn(run("rm -rf r"))))).toEqual([
    "deleted r/.git: undone",
    "deleted r/a: undone",
  ]);
  expect(shell("git fsck && git log --format=%s && cat a")).toBe("second\nfirst\n1");
});

it("a call that a crash left open is closed when its answer is looked at", async () => {
  files.put({ a: "1" });
  const answer = await turn();
  await openCall(
    user,
    { conversationId: the.chat.id, turnId: answer.id, callId: "../lost" },
    undefined,
    new AbortController().signal,
  );
  files.put({ a: "2" });
  expect(await undo(answer)).toMatchObject({ interrupted: true, counts: { undone: 1 } });
  expect(files.tree()).toEqual({ a: "1" });
});

it("a turn that only reads takes no snapshot, and the agent's writes meet the quota", async () => {
  files.put({ big: Buffer.alloc(MB, "x") });
  await the.app.runtime.storage.remove("undo");
  await turn(call("list_files"));
  expect(fs.existsSync(copyStoreOf(user).at(""))).toBe(false);
  await files.setQuota(1);
  const answer = await turn(call("write_file", { path: "a", content: "a" }));
  expect(toolsOf(answer)[0].errorText).toMatch(/quota of 1 MB/);
  expect((await changesOf(answer)).files).toEqual([]);
});

it("a file that has not changed is not read again, unless its times could hide a change", async () => {
  files.put({ a: "1" });
  const store = copyStoreOf(user);
  const states = await takeSnapshot(user);
  states.get("a").hash = "remembered";
  const hashAfterCaching = async (takenAt) => {
    await store.writeCache({ takenAt, states });
    return (await takeSnapshot(user)).get("a").hash;
  };
  expect(await hashAfterCaching(Date.now() + 2000)).toBe("remembered");
  expect(await hashAfterCaching(states.get("a").ctimeMs)).toHaveLength(64);
  files.put({ a: "2" });
  expect(await hashAfterCaching(Date.now() + 2000)).toHaveLength(64);
});

it("copies are bounded by the quota and by age, and so is the bin", async () => {
  await the.app.runtime.storage.remove("undo");
  await files.setQuota(1);
  const answers = [];
  for (const letter of "abc") {
    files.put({ f: Buffer.alloc(0.4 * MB, letter) });
    answers.push(await turn(call("write_file", { path: "f", content: "" })));
  }
  const copies = () => the.app.runtime.storage.names(`undo/${user.userId}/copies`);
  await files.post("delete", { path: "f" });
  await sweepFiles(the.app.runtime, Date.now() + DAY);
  expect((await Promise.all(answers.map(changesOf))).map(({ expired }) => expired)).toEqual([
    true,
    false,
    false,
  ]);
  expect((await undo(answers[0])).error.message).toMatch(/no longer be undone/);
  expect(await copies()).toHaveLength(2);
  expect((await files.get("bin")).total).toBe(1);
  await sweepFiles(the.app.runtime, Date.now() + 31 * DAY);
  expect(await copies()).toEqual([]);
  expect((await files.get("bin")).total).toBe(0);
});

it("any run of changes is taken back exactly", async () => {
  const path = fc
    .array(fc.constantFrom("a", "b", "a b"), { minLength: 1, maxLength: 3 })
    .map((names) => names.join("/"));
  const step = fc.record({
    does: fc.constantFrom("write", "write", "remove", "move", "link", "folder"),
    path,
    other: path,
  });
  function apply({ does, path, other }) {
    const [at, to] = [files.at(path), files.at(other)];
    try {
      if (does === "remove") return fs.rmSync(at, { recursive: true });
      if (does === "move") return fs.renameSync(at, to);
      fs.mkdirSync(does === "folder" ? at : dirname(at), { recursive: true });
      if (does === "write") fs.writeFileSync(at, other);
      if (does === "link") fs.symlinkSync("nowhere/else", at);
    } catch {
      // A step that the tree does not allow is no step.
    }
  }
  const shapeOf = (states) => [...states].map(([at, { kind, hash, target }]) => [at, kind, hash, target]);
  const steps = fc.array(step, { maxLength: 6, size: "max" });
  const property = fc.asyncProperty(
    steps,
    fc.array(steps, { minLength: 1, maxLength: 2 }),
    async (setUp, calls) => {
      for (const name of fs.readdirSync(files.at(""))) fs.rmSync(files.at(name), { recursive: true });
      setUp.forEach(apply);
      const start = await takeSnapshot(user);
      let [last, changes] = [start, []];
      for (const each of calls) {
        each.forEach(apply);
        const next = await takeSnapshot(user);
        [last, changes] = [next, mergeChanges(changes, changesBetween(last, next))];
      }
      expect([...(await putBack(user, changes))].filter(([, outcome]) => outcome !== "undone")).toEqual([]);
      expect(shapeOf(await takeSnapshot(user))).toEqual(shapeOf(start));
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 20 });
});
