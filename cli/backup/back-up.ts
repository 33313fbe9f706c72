import { randomUUID } from "node:crypto";
import { existsSync, rmSync, statSync } from "node:fs";
import { open, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { report } from "@/cli/bootstrap/progress";
import { ROOT } from "@/cli/root";
import { expandHome } from "@/cli/settings";
import { withInstallation } from "@/cli/with-runtime";
import { AppError } from "@/engine/errors";
import { formatBytes } from "@/engine/text/format-bytes";
import { connect } from "@/lib/backup/catalogue";
import { newTally, tallyInWords } from "@/lib/backup/tally";
import { writeBackup } from "@/lib/backup/write-backup";
import { codeOf } from "@/lib/workspace/file-errors";
import { moveWithoutReplacing } from "@/lib/workspace/move-entry";
import { type PassphraseOptions, readPassphrase } from "./passphrase";

function pathFor(given = "."): string {
  const path = resolve(expandHome(given));
  const name = `a0p-${new Date().toISOString().slice(0, 19).replaceAll(":", "")}Z.backup`;
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, name) : path;
  if (existsSync(file)) throw new AppError("conflict", `${file} exists already. Choose another name.`);
  return file;
}

/** The file gets its name only when it is whole and on the disk. */
async function writeWhole(file: string, content: AsyncIterable<Uint8Array>): Promise<void> {
  const partial = `${file}.${randomUUID().slice(0, 8)}.partial`;
  try {
    const handle = await open(partial, "wx", 0o600);
    await writeFile(handle, content)
      .then(() => handle.sync())
      .finally(() => handle.close());
    await moveWithoutReplacing(partial, file);
  } catch (error) {
    const reason = {
      ENOSPC: "the disk is full",
      ENOENT: "its folder does not exist",
      EACCES: "permission is denied",
    }[codeOf(error) ?? ""];
    throw reason ? new AppError("unavailable", `${file} could not be written: ${reason}.`) : error;
  } finally {
    rmSync(partial, { force: true });
  }
}

export async function backUp(given: string | undefined, options: PassphraseOptions): Promise<void> {
  const file = pathFor(given);
  const passphrase = await readPassphrase(options, { isNew: true });
  const tally = newTally();
  await withInstallation(async (config) => {
    const client = await connect(config.databaseAccess.directUrl);
    const source = { ...config, client, tally, migrationsFolder: join(ROOT, "db/migrations"), warn: report };
    return () => writeWhole(file, writeBackup(source, passphrase)).finally(() => client.end());
  });
  console.log(`Wrote ${tallyInWords(tally)} to ${file} (${formatBytes(statSync(file).size)}).`);
  console.log("Keep the passphrase: without it, nobody can open the backup.");
}
