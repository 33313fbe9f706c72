// Where the server's processor time goes under load: `npx tsx bench/profile.ts`. It needs no build.
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startPrivatePostgres } from "@/cli/postgres/private-postgres";
import { startChild } from "./child";
import { chatTarget } from "./client";
import { CLIENTS } from "./headline/throughput";
import { turnsPerSecond } from "./measures";
import { sharesOf } from "./profile/shares";
import { settingsFor } from "./stage";

const SECONDS = 15;
const TURNS_EACH = 20;

const dataDir = mkdtempSync(join(tmpdir(), "a0p-profile-"));
const postgres = await startPrivatePostgres({ dataDir });
const model = await startChild("./model-process.ts");
const token = `a0p_${randomUUID().replaceAll("-", "")}`;
const own = {
  DATABASE_URL: postgres.url,
  A0P_DATA_DIR: dataDir,
  A0P_SECRET: randomUUID(),
  A0P_OWNER_TOKEN: token,
};
const app = await startChild("./profile/app-process.ts", [
  JSON.stringify({ ...settingsFor(model.url), ...own }),
]);
try {
  const load = () => turnsPerSecond(chatTarget(app.url, token), CLIENTS, SECONDS, TURNS_EACH);
  await load();
  await fetch(`${app.url}/start`);
  await load();
  const { profile } = await (await fetch(`${app.url}/stop`)).json();
  console.log("| Part | Share |\n| --- | --- |");
  for (const [name, share] of sharesOf(profile)) console.log(`| ${name} | ${(share * 100).toFixed(0)}% |`);
} finally {
  app.stop();
  model.stop();
  await postgres.stop();
  rmSync(dataDir, { recursive: true });
}
