import { randomBytes } from "node:crypto";
import { AppError } from "@/engine/errors";
import type { Runtime } from "@/lib/runtime/runtime";
import { rotateKey } from "@/lib/secrets/rotate-key";
import { beginKeyChange, finishKeyChange, runningServerUrl } from "./data-folder";
import { loadEnvFile } from "./env-file";
import { readSettings } from "./settings";
import { withRuntime } from "./with-runtime";

async function rotateAndReport(runtime: Runtime): Promise<boolean> {
  const done = await rotateKey(runtime);
  if (!done) return false;
  console.log(`Secrets sealed anew: ${done.secrets}. Audit chains signed anew: ${done.chains}.`);
  if (done.unreadable > 0)
    console.log(`Secrets that neither key opens, left as they were: ${done.unreadable}.`);
  console.log(`The new key's fingerprint is ${runtime.keys.fingerprint}. Everybody has to sign in again.`);
  return true;
}

/** The owner changes a key that is in the environment. This does the rest, while the servers run. */
async function rotateGivenKey(): Promise<void> {
  if (!process.env.A0P_SECOND_SECRET?.trim()) {
    throw new AppError(
      "not_configured",
      "The key comes from A0P_SECRET. On every server, move it to A0P_SECOND_SECRET and put a new one in A0P_SECRET, " +
        `such as\n\n  ${randomBytes(32).toString("base64url")}\n\nThen run this again, with both set.`,
    );
  }
  await withRuntime(async (runtime) => {
    if (!(await rotateAndReport(runtime))) console.log("Nothing is sealed or signed with A0P_SECOND_SECRET.");
    console.log("You can now remove A0P_SECOND_SECRET from every server.");
  });
}

export async function rotateInstanceKey(): Promise<void> {
  loadEnvFile(process.env);
  const { dataDir, secret } = readSettings(process.env);
  if (secret) return rotateGivenKey();
  const url = await runningServerUrl(dataDir);
  if (url)
    throw new AppError(
      "conflict",
      `a0p is running at ${url}, with the old key. Stop it, and run this again.`,
    );
  beginKeyChange(dataDir);
  await withRuntime(async (runtime) => void (await rotateAndReport(runtime)));
  finishKeyChange(dataDir);
}
