import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { tempFolder } from "@/tests/support/temp-folder";
import { tryLock, withLock } from "./lock";

test("of many at once, exactly one gets the lock, even on a path too long for a socket", async () => {
  const folder = join(tempFolder(), "long ".repeat(40));

  const attempts = await Promise.all(Array.from({ length: 8 }, () => tryLock(folder)));

  const locks = attempts.flatMap(({ lock }) => lock ?? []);
  expect(locks).toHaveLength(1);
  locks[0].release();
  expect(readdirSync(folder)).toEqual([]);
});

test("waiters run one at a time, also after one that fails", async () => {
  const folder = tempFolder();
  const steps = [];
  const work = async () => {
    steps.push("in");
    await sleep(30);
    steps.push("out");
    throw new Error("failed");
  };

  await Promise.allSettled([1, 2, 3].map(() => withLock(folder, work)));

  expect(steps.join(" ")).toBe("in out in out in out");
});

test("a holder that is leaving is waited for", async () => {
  const folder = tempFolder();
  const { lock } = await tryLock(folder);
  lock.announce({ state: "leaving" });
  setTimeout(lock.release, 150);

  const next = await tryLock(folder);

  expect(next.holder).toBeUndefined();
  next.lock.release();
});

test("a suspended holder keeps the lock, and a killed one loses it", async () => {
  const folder = tempFolder();
  const script = `await (await import(process.argv[1])).tryLock(process.argv[2]); console.log(); process.stdin.resume()`;
  const module = new URL("lock.js", import.meta.url).href;
  const holder = spawn(process.execPath, ["--input-type=module", "-e", script, module, folder]);
  onTestFinished(() => void holder.kill("SIGKILL"));
  await once(holder.stdout, "data");
  expect((await tryLock(folder)).holder).toEqual({ state: "holding", pid: holder.pid });

  holder.kill("SIGSTOP");
  expect((await tryLock(folder)).lock).toBeUndefined();

  holder.kill("SIGKILL");
  await once(holder, "exit");
  (await tryLock(folder)).lock.release();
  expect(readdirSync(folder)).toEqual([]);
});
