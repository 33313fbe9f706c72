import { mkdirSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { writeAtomically } from "@/cli/bootstrap/files";
import { report } from "@/cli/bootstrap/progress";
import { instanceKey, keepInstanceKey, lockDataFolder } from "@/cli/data-folder";
import { loadEnvFile } from "@/cli/env-file";
import { startPrivatePostgres } from "@/cli/postgres/private-postgres";
import { ROOT } from "@/cli/root";
import { expandHome, readSettings } from "@/cli/settings";
import { printChains } from "@/cli/verify-chains";
import { beginNewSeries } from "@/db/stores/backups";
import { AppError } from "@/engine/errors";
import { connect } from "@/lib/backup/catalogue";
import { restoreBackup } from "@/lib/backup/restore-backup";
import { tallyInWords } from "@/lib/backup/tally";
import { readConfig } from "@/lib/runtime/config";
import { createRuntime } from "@/lib/runtime/create-runtime";
import { type PassphraseOptions, readPassphrase } from "./passphrase";

async function openBackup(file: string) {
  const handle = await open(expandHome(file)).catch(() => undefined);
  if (handle && !(await handle.stat()).isDirectory()) return handle;
  await handle?.close();
  throw new AppError("invalid", `${file} is not a file that you can read.`);
}

const keyAdvice = (keyFile: string) =>
  `The instance key is in ${keyFile}. Wherever this a0p runs, set A0P_SECRET to it, and then delete that file. On Vercel:\n` +
  `  vercel env add A0P_SECRET production < ${JSON.stringify(keyFile)}\nand deploy again.`;

export async function restore(file: string, options: PassphraseOptions): Promise<void> {
  loadEnvFile(process.env);
  const { dataDir, databaseUrl, secret: given } = readSettings(process.env);
  const backup = await openBackup(file);
  const undos: (() => unknown)[] = [() => backup.close()];

  async function startPrivateDatabase(): Promise<string> {
    undos.unshift((await lockDataFolder(dataDir)).release);
    // So that the folder can still be started, as a new one, if the restore fails.
    if (!given) instanceKey(dataDir);
    const postgres = await startPrivatePostgres({ dataDir, report });
    undos.unshift(postgres.stop);
    return postgres.url;
  }

  // With DATABASE_URL, the folder's own key may be that of the a0p that is being moved, or of another.
  const keyFile = join(dataDir, "restored.key");
  function keepKey(secret: string): void {
    if (given) return;
    if (!databaseUrl) keepInstanceKey(dataDir, secret);
    else {
      mkdirSync(dataDir, { recursive: true, mode: 0o700 });
      writeAtomically(keyFile, secret, { mode: 0o600, flush: true });
    }
  }

  try {
    const passphrase = await readPassphrase(options);
    const url = databaseUrl ?? (await startPrivateDatabase());
    const client = await connect(url);
    const target = { client, dataDir, keepKey, env: process.env, secret: given, warn: report };
    const { secret, createdAt, tally } = await restoreBackup(
      { ...target, migrationsFolder: join(ROOT, "db/migrations") },
      backup.createReadStream({ autoClose: false }),
      passphrase,
    ).finally(() => client.end());
    console.log(`Restored ${tallyInWords(tally)}, as of ${createdAt}.`);
    if (databaseUrl && !given) console.log(keyAdvice(keyFile));

    const runtime = await createRuntime(
      readConfig({ ...process.env, DATABASE_URL: url, A0P_DATA_DIR: dataDir, A0P_SECRET: secret }),
    );
    undos.unshift(runtime.database.close);
    await beginNewSeries(runtime.database.db);
    await printChains(runtime);
    console.log(
      "Stop the a0p that this came from before you start this one, or both will run its schedules and bots.",
    );
  } finally {
    for (const undo of undos) await undo();
  }
}
