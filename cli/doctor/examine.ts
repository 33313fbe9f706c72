import { existsSync } from "node:fs";
import { secondKeySetting, storedInstanceKey } from "@/cli/data-folder";
import { envFilePath, loadEnvFile } from "@/cli/env-file";
import { clusterFolder, majorVersionOf } from "@/cli/postgres/cluster";
import { ROOT } from "@/cli/root";
import { readSettings, type Settings } from "@/cli/settings";
import { withDatabase } from "@/cli/with-runtime";
import { isAppError } from "@/engine/errors";
import { connect } from "@/lib/backup/catalogue";
import { readConfig } from "@/lib/runtime/config";
import { migrationsFolderOf } from "@/lib/runtime/migrations-folder";
import { checkRuntime } from "./check-runtime";
import { checkPostgres, checkPrograms, checkSchema } from "./database";
import { about, attempt, type Finding, reasonOf } from "./finding";
import { canUse, checkDataFolder, checkServer } from "./machine";

type Env = Record<string, string | undefined>;

/** Stand where a first start would make the real ones, so that the other settings can be read. */
const NOT_MADE = { DATABASE_URL: "postgresql://", A0P_SECRET: "no instance key yet" };

function lostKey({ dataDir }: Settings): Finding {
  return about("Instance key").fail(
    "There is a database, but not the key to its secrets.",
    `Put instance.key back in ${dataDir}, or set A0P_SECRET to it. A backup holds it too.`,
  );
}

/** The keys that a start would use, or the `damage` that would stop it. */
function readKeys({ dataDir, secret }: Settings): { secret?: string; second?: Env; damage?: Finding } {
  if (!canUse(dataDir)) return { secret };
  try {
    return { secret: secret ?? storedInstanceKey(dataDir), second: secondKeySetting(dataDir) };
  } catch (error) {
    return { damage: about("Instance key").fail(reasonOf(error)) };
  }
}

async function examineData(env: Env, settings: Settings, found: Finding[]): Promise<void> {
  const { dataDir, databaseUrl } = settings;
  const isShut = !canUse(dataDir);
  found.push(await checkDataFolder(dataDir));
  const { secret, second, damage } = readKeys(settings);
  const configAt = (url = NOT_MADE.DATABASE_URL) =>
    readConfig({
      ...env,
      ...second,
      DATABASE_URL: url,
      A0P_DATA_DIR: dataDir,
      A0P_SECRET: secret ?? NOT_MADE.A0P_SECRET,
      A0P_ROOT: ROOT,
    });
  const withoutRows = configAt();
  const hasCluster = !isShut && existsSync(clusterFolder(dataDir));
  let checked: Finding[] | undefined;
  let isEmpty = !(databaseUrl || isShut || hasCluster);
  let needsKey = hasCluster;

  async function open(url: string) {
    const config = configAt(url);
    const client = await connect(config.databaseAccess.directUrl);
    return async () => {
      try {
        found.push(await checkPostgres(client));
        const { finding, rows } = await checkSchema(client, migrationsFolderOf(config));
        found.push(finding);
        isEmpty = rows === "none";
        needsKey ||= !isEmpty;
        if (secret) checked = await checkRuntime(config, rows);
      } finally {
        await client.end();
      }
    };
  }

  if (!isShut) found.push(...(await attempt("Server", () => checkServer(settings))));
  try {
    const programs = databaseUrl || isShut ? undefined : checkPrograms(dataDir);
    const hasPrivate = programs?.level === "ok" && majorVersionOf(clusterFolder(dataDir));
    if (databaseUrl || hasPrivate) await withDatabase(settings, open);
    else if (programs) found.push(programs);
  } catch (error) {
    // A setting that cannot be read is no fault of the database's.
    if (isAppError(error) && error.code === "invalid") throw error;
    const mend = databaseUrl
      ? "Check DATABASE_URL, and that its server runs and lets this machine in."
      : `Read ${dataDir}/postgres.log. If the database is damaged, restore a backup into a new data folder.`;
    found.push(about("Database").fail(reasonOf(error), mend));
  }
  if (damage) found.push(damage);
  else if (needsKey && !secret) found.push(lostKey(settings));
  found.push(...(checked ?? (await checkRuntime(withoutRows, isEmpty ? "none" : "unreadable"))));
}

/** Adds the settings file to `env`, as a start does. */
export async function examine(env: Env): Promise<Finding[]> {
  const settings = about("Settings");
  const file = envFilePath(env);
  const found = [
    settings.ok(
      existsSync(file) ? `From the environment and ${file}` : `From the environment. There is no ${file}`,
    ),
  ];
  try {
    loadEnvFile(env);
    await examineData(env, readSettings(env), found);
  } catch (error) {
    found[0] = settings.fail(
      reasonOf(error),
      `Correct it in the environment or in ${file}, and run this again.`,
    );
  }
  return found;
}
