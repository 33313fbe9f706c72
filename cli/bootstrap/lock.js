import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { socketFolder } from "./socket-folder.js";

// A claim on a lock is a listening Unix socket in the lock's folder. The kernel closes it when its process
// ends, so no crash, reboot or reused process id can leave a lock held.

const REPLY_MS = 2000;

/**
 * @typedef {object} Holder What a claim tells anyone who connects to it.
 * @property {"claiming" | "holding" | "leaving"} state
 * @property {number} [pid]
 * @property {string} [url]
 *
 * @typedef {{ announce(news: Partial<Holder>): void, release(): void }} Lock
 */

/**
 * Takes the lock, or names its holder. It waits for a holder that has announced that it is leaving.
 * @param {string} folder
 * @returns {Promise<{ lock: Lock, holder?: undefined } | { lock?: undefined, holder: Holder }>}
 */
export async function tryLock(folder) {
  mkdirSync(folder, { recursive: true });
  for (;;) {
    const name = randomBytes(6).toString("hex");
    // Claiming before looking means that of two rivals, at least one sees the other.
    const lock = await claim(folder, name);
    const rivals = await liveClaims(folder, name);
    if (rivals.length === 0 && existsSync(join(folder, name))) {
      lock.announce({ state: "holding" });
      return { lock };
    }
    lock.release();
    const holder = rivals.find((rival) => rival.state === "holding");
    if (holder) return { holder };
    await sleep(10 + Math.random() * 90);
  }
}

/**
 * Who holds the lock, without trying for it.
 * @param {string} folder
 */
export async function findHolder(folder) {
  if (!existsSync(folder)) return undefined;
  return (await liveClaims(folder, "")).find((rival) => rival.state === "holding");
}

/**
 * Runs `work` alone, after any other process that holds the lock.
 * @param {string} folder
 * @param {() => Promise<void>} work
 * @param {{ onWait?(): void, signal?: AbortSignal }} [options]
 */
export async function withLock(folder, work, { onWait, signal } = {}) {
  for (let waited = false; ; waited = true) {
    const { lock } = await tryLock(folder);
    if (lock) return work().finally(lock.release);
    if (!waited) onWait?.();
    await sleep(200, undefined, { signal });
  }
}

/**
 * @param {string} folder
 * @param {string} name
 * @returns {Promise<Lock>}
 */
async function claim(folder, name) {
  /** @type {Holder} */
  const holder = { state: "claiming", pid: process.pid };
  const sockets = socketFolder(folder);
  const server = createServer((peer) => peer.on("error", () => {}).end(JSON.stringify(holder)));
  await once(server.listen(join(sockets.path, name)).unref(), "listening");
  return {
    announce: (news) => void Object.assign(holder, news),
    release() {
      server.close();
      sockets.close();
    },
  };
}

/**
 * Asks every other claim who it is, and removes the dead ones.
 * @param {string} folder
 * @param {string} ownName
 */
async function liveClaims(folder, ownName) {
  const sockets = socketFolder(folder);
  const holders = [];
  for (const name of readdirSync(folder)) {
    if (name === ownName) continue;
    const holder = await ask(join(sockets.path, name));
    if (holder) holders.push(holder);
    else rmSync(join(folder, name), { force: true });
  }
  sockets.close();
  return holders;
}

/**
 * @param {string} path
 * @returns {Promise<Holder | undefined>}
 */
function ask(path) {
  return new Promise((resolve) => {
    let reply = "";
    const socket = connect(path).setEncoding("utf8");
    socket.on("data", (text) => (reply += text));
    socket.on("end", () => resolve(reply ? JSON.parse(reply) : { state: "leaving" }));
    socket.on("error", (/** @type {NodeJS.ErrnoException} */ { code = "" }) => {
      if (["ECONNREFUSED", "ENOENT", "ENOTSOCK"].includes(code)) resolve(undefined);
      else resolve({ state: code === "ECONNRESET" ? "leaving" : "holding" });
    });
    // Busy or suspended, but alive.
    socket.setTimeout(REPLY_MS, () => {
      socket.destroy();
      resolve({ state: "holding" });
    });
  });
}
