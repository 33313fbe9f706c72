import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../../support/chat";
import { chat, chatWithCommand } from "../load/chats";
import { PATIENCE_MS } from "./servers";
import { openBallast } from "./small-disk";

// Each fault returns once it has struck and been lifted, with the name of the form that it took.

async function killServer({ dice, servers }) {
  const server = dice.pick(servers);
  await server.kill9();
  await sleep(dice.between(0, 500));
  await server.restart();
  return server === servers[0] ? "with its PostgreSQL" : "beside a live one";
}

const WAYS_DOWN = [
  { form: "fast stop", signal: "SIGINT" },
  { form: "immediate stop", signal: "SIGQUIT" },
  { form: "kill -9", signal: "SIGKILL" },
  { form: "kill -9 of a worker", signal: "SIGKILL", worker: true },
];

async function restartPostgres({ dice, sql, dataDir }) {
  const { form, signal, worker } = dice.pick(WAYS_DOWN);
  const writer = async () =>
    (await sql("select pid from pg_stat_activity where backend_type = 'walwriter'").catch(() => []))[0]?.pid;
  const before = await until(writer, PATIENCE_MS);
  const postmaster = Number.parseInt(readFileSync(join(dataDir, "postgres", "postmaster.pid"), "utf8"), 10);
  process.kill(worker ? before : postmaster, signal);
  await until(async () => ![before, undefined].includes(await writer()), PATIENCE_MS);
  return form;
}

/** The holder wakes to a model's reply that asks for a command, which the other server has since been given too. */
async function freezeHolder({ dice, servers, sql, load, outside }) {
  const holder = dice.pick(servers);
  const tag = load.beginOn(holder, chatWithCommand);
  await outside.whenAskedAbout(tag, () => process.kill(holder.pid, "SIGSTOP"));
  try {
    const fence = async () =>
      (await sql("select fence from turns t join entries e on e.answer_id = t.id where e.id = $1", [tag]))[0]
        ?.fence;
    const held = await fence();
    if (held === undefined) throw new Error(`The frozen server held no turn for ${tag}.`);
    await until(async () => (await fence()) !== held, PATIENCE_MS);
    await sleep(dice.between(0, 1000));
  } finally {
    process.kill(holder.pid, "SIGCONT");
  }
  return "woken after a takeover";
}

async function cutStream({ dice, servers, load, outside }) {
  const breaks = dice.pick(["drop", "end"]);
  load.beginOn(dice.pick(servers), chat);
  await outside.cutNextStream(breaks);
  return breaks === "drop" ? "connection dropped" : "ended without a finish";
}

async function fillDisk({ dice, servers, sql, folder, records }) {
  const ballast = openBallast(folder);
  const [server, starvesLog, lastsMs] = [dice.pick(servers), dice.chance(0.5), dice.between(1000, 3000)];
  const write = () => server.api("/api/files/write", { json: { path: "big.txt", content: "x".repeat(1e6) } });
  try {
    // PostgreSQL may free some space meanwhile.
    const refusal = await until(async () => {
      await ballast.fill();
      const reply = await (await write()).json();
      return reply.error;
    }, PATIENCE_MS);
    if (refusal.code !== "unavailable") records.surprises.push(`A full disk gave: ${refusal.message}`);
    // PostgreSQL keeps spare files for its log, and stops outright only once it has used them up.
    const spendLogFile = () => sql("select pg_logical_emit_message(false, '', ''), pg_switch_wal()");
    if (starvesLog)
      await until(
        () =>
          ballast
            .fill()
            .then(spendLogFile)
            .then(() => false, Boolean),
        PATIENCE_MS,
      );
    await sleep(lastsMs);
  } finally {
    ballast.drop();
  }
  await until(async () => (await (await write()).json()).error === undefined, PATIENCE_MS);
  return starvesLog ? "until PostgreSQL stops" : "for files and tables";
}

export const FULL_DISK = "full disk";

export const FAULTS = {
  "server killed": killServer,
  "PostgreSQL restarted": restartPostgres,
  "lease holder frozen": freezeHolder,
  "provider stream cut": cutStream,
  [FULL_DISK]: fillDisk,
};
