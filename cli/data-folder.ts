import { randomBytes } from "node:crypto";
import { accessSync, constants, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError, messageOf } from "@/engine/errors";
import { SHORTEST_INSTANCE_KEY } from "@/lib/secrets/key-length";
import { writeAtomically } from "./bootstrap/files";
import { findHolder, type Lock, tryLock } from "./bootstrap/lock";
import { clusterFolder } from "./postgres/cluster";

const SECOND_LOOK_MS = 500;

const lockFolder = (dataDir: string) => join(dataDir, "launcher.lock");

/** A holder whose npm was just killed may answer once more before it notices. */
async function claimTwice(dataDir: string) {
  const first = await claimDataFolder(dataDir);
  return first.lock ? first : sleep(SECOND_LOOK_MS).then(() => claimDataFolder(dataDir));
}

/** Makes the folder if need be, and keeps it for this process alone. */
export async function lockDataFolder(dataDir: string): Promise<Lock> {
  const { lock, holder } = await claimTwice(dataDir).catch((error: unknown) => {
    throw new AppError(
      "invalid",
      `The data folder ${dataDir} cannot be used (${messageOf(error)}). Set A0P_DATA_DIR to a folder that you can write.`,
    );
  });
  if (lock) return lock;
  const where = holder.url ? ` at ${holder.url}` : "";
  const who = holder.pid ? ` (process ${holder.pid})` : "";
  throw new AppError(
    "conflict",
    `a0p is already running${where}${who} on the data folder ${dataDir}.\n` +
      "Use that one, stop it, or set A0P_DATA_DIR to another folder.",
  );
}

export async function claimDataFolder(dataDir: string) {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  accessSync(dataDir, constants.W_OK);
  return tryLock(lockFolder(dataDir));
}

/** The address of the server that runs on this folder, if one does. */
export async function runningServerUrl(dataDir: string): Promise<string | undefined> {
  const holder = await findHolder(lockFolder(dataDir)).catch(() => undefined);
  return holder?.url;
}

const keyFile = (dataDir: string) => join(dataDir, "instance.key");

const oldKeyFile = (dataDir: string) => `${keyFile(dataDir)}.old`;

function readKey(path: string): string | undefined {
  const key = (existsSync(path) && readFileSync(path, "utf8").trim()) || undefined;
  if (!key || key.length >= SHORTEST_INSTANCE_KEY) return key;
  throw new AppError("invalid", `${path} is damaged: it is too short to be a key. Put back a copy of it.`);
}

function writeKey(path: string, key = randomBytes(32).toString("base64url")): string {
  writeAtomically(path, `${key}\n`, { mode: 0o600, flush: true });
  return key;
}

export const storedInstanceKey = (dataDir: string) => readKey(keyFile(dataDir));
export const keepInstanceKey = (dataDir: string, key: string) => writeKey(keyFile(dataDir), key);

/** Settings for the app. The old key is there only while a change of keys is unfinished. */
export function secondKeySetting(dataDir: string): { A0P_SECOND_SECRET?: string } {
  const old = readKey(oldKeyFile(dataDir));
  return old ? { A0P_SECOND_SECRET: old } : {};
}

/** Puts a new key in the folder, beside the old one. After a crash it goes on with the same two. */
export function beginKeyChange(dataDir: string): void {
  const key = storedInstanceKey(dataDir);
  if (!key) return;
  const old = readKey(oldKeyFile(dataDir)) ?? writeKey(oldKeyFile(dataDir), key);
  if (old === key) writeKey(keyFile(dataDir));
}

export const finishKeyChange = (dataDir: string) => rmSync(oldKeyFile(dataDir), { force: true });

/** The key that encrypts stored secrets, made on the first start. The caller holds the folder's lock. */
export function instanceKey(dataDir: string): string {
  const path = keyFile(dataDir);
  const stored = storedInstanceKey(dataDir);
  if (stored) return stored;
  if (existsSync(clusterFolder(dataDir))) {
    throw new AppError(
      "not_configured",
      `There is a database in ${dataDir}, but not the key to its secrets.\n` +
        `Restore ${path}, or set A0P_SECRET to the value that it was used with.`,
    );
  }
  return writeKey(path);
}
