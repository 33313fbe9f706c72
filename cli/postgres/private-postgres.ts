import { existsSync, renameSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { socketFolder } from "@/cli/bootstrap/socket-folder";
import { messageOf } from "@/engine/errors";
import { type ClusterOptions, DATABASE_USER, openCluster } from "./cluster";
import { SOCKET_PORT, startPostmaster } from "./postmaster";

const LONGEST_RETRY_MS = 30_000;

interface PrivatePostgres {
  url: string;
  stop(): Promise<void>;
}

interface StartOptions extends ClusterOptions {
  /** Moves the log aside. Only a server does, so that no command erases why that server failed. */
  freshLog?: boolean;
}

const DISPOSABLE = {
  fsync: "off",
  full_page_writes: "off",
  wal_level: "minimal",
  max_wal_senders: "0",
  max_connections: "300",
};

/** Runs the PostgreSQL of a data folder, making it on first use and restarting it if it dies. */
export async function startPrivatePostgres(options: StartOptions): Promise<PrivatePostgres> {
  const cluster = await openCluster(options);
  if (options.freshLog && existsSync(cluster.logFile)) renameSync(cluster.logFile, `${cluster.logFile}.old`);
  const settings = options.disposable ? DISPOSABLE : {};
  let postmaster = await startPostmaster(cluster, settings);
  const stopping = new AbortController();

  async function keepRunning(): Promise<void> {
    for (let pause = 100; ; ) {
      await postmaster.exited;
      await sleep(pause, undefined, { signal: stopping.signal }).catch(() => {});
      if (stopping.signal.aborted) return;
      options.report?.("PostgreSQL stopped unexpectedly. Restarting it");
      try {
        postmaster = await startPostmaster(cluster, settings);
        pause = 100;
        if (stopping.signal.aborted) return await postmaster.stop();
      } catch (error) {
        options.report?.(messageOf(error));
        pause = Math.min(pause * 4, LONGEST_RETRY_MS);
      }
    }
  }

  const supervision = keepRunning();
  const socket = socketFolder(cluster.folder);
  return {
    url: privateDatabaseUrl(socket.path),
    async stop() {
      if (stopping.signal.aborted) return;
      stopping.abort();
      await postmaster.stop();
      await supervision;
      socket.close();
    },
  };
}

export function privateDatabaseUrl(socketFolder: string): string {
  const host = encodeURIComponent(socketFolder);
  return `postgresql://${DATABASE_USER}@localhost:${SOCKET_PORT}/postgres?host=${host}&sslmode=disable`;
}
