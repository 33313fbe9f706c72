import type { ChildProcess } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tether } from "@/cli/bootstrap/tether";
import { commandLineOf, signalProcess } from "@/cli/processes";
import { type Cluster, clusterFailure, spawnOnCluster } from "./cluster";

/** No TCP port is opened: the number only names the socket. */
export const SOCKET_PORT = 5432;
const POLL_MS = 15;
const CLEAN_STOP_MS = 10_000;
const LEFTOVER_WAIT_MS = 20_000;

/** PostgreSQL's supervising process. */
interface Postmaster {
  exited: Promise<unknown>;
  stop(): Promise<void>;
}

/** Resolves once the server accepts connections. The caller must hold the data folder's lock. */
export async function startPostmaster(
  cluster: Cluster,
  settings: Record<string, string>,
): Promise<Postmaster> {
  const args = Object.entries({
    ...settings,
    cluster_name: markOf(cluster),
    listen_addresses: "",
    port: SOCKET_PORT,
    // Inside the cluster's folder, which only its owner can enter.
    unix_socket_directories: ".",
    // Every query is short, and compiling one that the planner overrates takes far longer than running it.
    jit: "off",
    // A failed statement can quote a conversation.
    log_min_error_statement: "panic",
    log_error_verbosity: "terse",
    log_checkpoints: "off",
  }).flatMap(([name, value]) => ["-c", `${name}=${value}`]);

  const deadline = Date.now() + LEFTOVER_WAIT_MS;
  for (;;) {
    await clearLeftovers(cluster);
    const child = spawnOnCluster(cluster, "postgres", args);
    const postmaster = supervise(child);
    if (await becomesReady(cluster, child)) return postmaster;
    const failure = clusterFailure(cluster, "PostgreSQL did not start.");
    // Workers of a killed server hold its shared memory until they notice that it is gone.
    const workersRemain = failure.message.split("\n").slice(-3).join().includes("pre-existing shared memory");
    if (!workersRemain || Date.now() > deadline) throw failure;
    await sleep(200);
  }
}

function supervise(child: ChildProcess): Postmaster {
  const exited = tether(child, "INT");
  return {
    exited,
    async stop() {
      child.kill("SIGINT");
      const impatience = setTimeout(() => child.kill("SIGQUIT"), CLEAN_STOP_MS);
      await exited;
      clearTimeout(impatience);
    },
  };
}

const ended = (child: ChildProcess) =>
  child.pid === undefined || child.exitCode !== null || child.signalCode !== null;

async function becomesReady(cluster: Cluster, child: ChildProcess): Promise<boolean> {
  while (!ended(child)) {
    if (readPidFile(cluster)?.status === "ready") return true;
    await sleep(POLL_MS);
  }
  return false;
}

/** Stops a server that outlived its launcher, and drops lock files whose process id may since be reused. */
async function clearLeftovers(cluster: Cluster): Promise<void> {
  const pid = readPidFile(cluster)?.pid;
  const orphanRuns = () => !!pid && commandLineOf(pid).includes(markOf(cluster));
  const patienceEnds = Date.now() + CLEAN_STOP_MS;
  while (pid && orphanRuns()) {
    signalProcess(pid, Date.now() < patienceEnds ? "SIGINT" : "SIGKILL");
    await sleep(POLL_MS);
  }
  for (const name of ["postmaster.pid", `.s.PGSQL.${SOCKET_PORT}.lock`]) {
    rmSync(join(cluster.folder, name), { force: true });
  }
}

/** Stands in the server's command line, which tells it from any other process, even that of a copied folder. */
function markOf(cluster: Cluster): string {
  return `a0p-${createHash("sha256").update(realpathSync(cluster.folder)).digest("hex").slice(0, 12)}`;
}

function readPidFile(cluster: Cluster) {
  try {
    const lines = readFileSync(join(cluster.folder, "postmaster.pid"), "utf8").split("\n");
    return { pid: Number(lines[0]), status: lines[7]?.trim() };
  } catch {
    return undefined;
  }
}
