import { existsSync, statSync } from "node:fs";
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
import { timeInName, writeWhole } from "@/lib/backup/write-whole";
import { type PassphraseOptions, readPassphrase } from "./passphrase";

function pathFor(given = "."): string {
  const path = resolve(expandHome(given));
  const name = `a0p-${timeInName(Date.now())}.backup`;
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, name) : path;
  if (existsSync(file)) throw new AppError("conflict", `${file} exists already. Choose another name.`);
  return file;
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
