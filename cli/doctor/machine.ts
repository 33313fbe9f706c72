import { accessSync, constants, existsSync, statSync } from "node:fs";
import { connect } from "node:net";
import { dirname } from "node:path";
import { runningServerUrl } from "@/cli/data-folder";
import type { Settings } from "@/cli/settings";
import { messageOf } from "@/engine/errors";
import { formatBytes } from "@/engine/text/format-bytes";
import { freeBytesIn } from "@/lib/backup/series";
import type { Runtime } from "@/lib/runtime/runtime";
import { openSandbox } from "@/lib/sandbox/open-sandbox";
import { about, type Finding } from "./finding";

const MB = 1024 * 1024;
const [FULL_BYTES, TIGHT_BYTES] = [100 * MB, 1024 * MB];

const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)));

/** Whether this user can write in the folder, or make it. */
export function canUse(dataDir: string): boolean {
  const existing = nearestExisting(dataDir);
  try {
    accessSync(existing, constants.R_OK | constants.W_OK | constants.X_OK);
    return statSync(existing).isDirectory();
  } catch {
    return false;
  }
}

export async function checkDataFolder(dataDir: string): Promise<Finding> {
  const folder = about("Data folder");
  if (!canUse(dataDir))
    return folder.fail(
      `${dataDir} cannot be written by this user.`,
      "Run this as the user that a0p runs as, or set A0P_DATA_DIR to a folder that you can write.",
    );
  const existing = nearestExisting(dataDir);
  const free = await freeBytesIn(existing);
  const text = `${dataDir}${existing === dataDir ? "" : " (not made yet)"} has ${formatBytes(free)} free.`;
  const mend =
    "Free some room, or move the folder to a larger disk. The database stops when its disk is full.";
  if (free >= TIGHT_BYTES) return folder.ok(text);
  return free < FULL_BYTES ? folder.fail(text, mend) : folder.warn(text, mend);
}

function isTaken({ host, port }: Settings): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ host, port, timeout: 1000 });
    const end = (taken: boolean) => () => {
      socket.destroy();
      resolve(taken);
    };
    socket.on("connect", end(true)).on("error", end(false)).on("timeout", end(false));
  });
}

export async function checkServer(settings: Settings): Promise<Finding[]> {
  const server = about("Server");
  // Servers that share a folder leave no sign in it.
  if (settings.sharedData) return [];
  const url = await runningServerUrl(settings.dataDir);
  if (url) {
    const health = await fetch(`${url}/api/health`, { signal: AbortSignal.timeout(10_000) }).catch(
      () => undefined,
    );
    if (health?.ok) return [server.ok(`It is running at ${url}.`)];
    return [
      server.fail(
        `It is at ${url}, but cannot take a turn.`,
        "Wait if it is starting. Else read its log, and restart it.",
      ),
    ];
  }
  if (settings.port === 0 || !(await isTaken(settings)))
    return [server.ok("It is not running. `a0p start` starts it.")];
  return [
    server.warn(
      `It is not running, and another program has port ${settings.port}.`,
      "Stop that one, or set PORT.",
    ),
  ];
}

export async function checkSandbox({ config, network }: Runtime): Promise<Finding> {
  const sandbox = about("Sandbox");
  const mend =
    process.platform === "linux"
      ? "Install the package bubblewrap. If it is there, allow user namespaces (docs/install.md)."
      : "For full commands, run a0p on Linux, or add a machine under Account → Machines.";
  try {
    const { kind, fallbackReason } = await openSandbox({
      prefer: config.sandbox,
      network,
      hide: [config.dataDir],
    });
    if (!fallbackReason)
      return sandbox.ok(
        kind === "bubblewrap" ? "A trial command ran in bubblewrap." : "just-bash, as A0P_SANDBOX asks.",
      );
    return sandbox.warn(`Commands run in just-bash, which has no git, node or npm. ${fallbackReason}`, mend);
  } catch (error) {
    return sandbox.fail(messageOf(error), mend);
  }
}
