import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findFiles } from "./find-files";

test("a folder gives its sessions, the reset ones too, and nothing that a tool wrote", async () => {
  const folder = await mkdtemp(join(tmpdir(), "a0p-find-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const wanted = ["a.jsonl", "b.jsonl.reset.2026-03-01T04-00-00.120Z", "chat.txt"];
  for (const name of [...wanted, "a.jsonl.lock", "a/tool-results/page.txt"]) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), "");
  }
  expect((await findFiles([folder])).map(({ path }) => path)).toEqual(
    wanted.map((name) => join(folder, name)),
  );
});
