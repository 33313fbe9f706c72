import { randomBytes } from "node:crypto";
import { accessSync, constants, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError, messageOf } from "@/engine/errors";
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

export function storedInstanceKey(dataDir: string): string | undefined {
  return (existsSync(keyFile(dataDir)) && readFileSync(keyFile(dataDir), "utf8").trim()) || undefined;
}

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
  const key = randomBytes(32).toString("base64url");
  writeAtomically(path, `${key}\n`, { mode: 0o600, flush: true });
  return key;
}
