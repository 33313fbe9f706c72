import { claimImport, type ImportRow, listDueImports, releaseImport, renewImport } from "@/db/stores/imports";
import { runtimeFor } from "@/lib/runtime/caller";
import { repeat } from "@/lib/runtime/repeat";
import type { Runtime } from "@/lib/runtime/runtime";
import { removeUpload } from "./upload-key";

/** Each holds a conversation in memory, and a share of the one thread. */
const IMPORTS_AT_ONCE = 2;
const TEND_MS = 1000;

export interface ImportHost {
  /** The returned function hands back what is running, for another process to go on with. */
  start(): () => Promise<void>;
  /** Looks for work now, which the next second would find anyway. */
  wake(): void;
}

interface Run {
  row: ImportRow;
  leave: AbortController;
  ended: Promise<void>;
}

export function createImportHost(getRuntime: () => Runtime): ImportHost {
  const runs = new Map<string, Run>();
  let started = false;
  let looking = Promise.resolve();

  function begin(row: ImportRow): void {
    const runtime = getRuntime();
    const leave = new AbortController();
    const ended = import("./run-import")
      .then(({ runImport }) => runImport(runtimeFor(runtime, row.userId), row, leave.signal))
      .catch((error) => runtime.log("An import broke off, and will be taken up again", error))
      .finally(() => {
        runs.delete(row.id);
        wake();
      });
    runs.set(row.id, { row, leave, ended });
  }

  async function takeUpDue(): Promise<void> {
    const runtime = getRuntime();
    const { db } = runtime.database;
    for (const { id, status } of started ? await listDueImports(db) : []) {
      if (runs.has(id)) continue;
      if (status !== "running") await removeUpload(runtime, id);
      else if (runs.size < IMPORTS_AT_ONCE) {
        const row = await claimImport(db, id);
        if (row) begin(row);
      }
    }
  }

  function look(): Promise<void> {
    const next = looking.then(takeUpDue);
    looking = next.catch(() => {});
    return next;
  }

  // A failure here is met again, and logged, by the next `tend`.
  const wake = () => void look().catch(() => {});

  async function tend(): Promise<void> {
    for (const { row, leave } of runs.values()) {
      const lease = await renewImport(getRuntime().database.db, row);
      if (!lease) leave.abort();
    }
    await look();
  }

  return {
    wake,
    start() {
      const { log, database } = getRuntime();
      started = true;
      const endTending = repeat("Tending imports", TEND_MS, tend, log);
      return async () => {
        started = false;
        await Promise.all([endTending(), looking]);
        const leaving = [...runs.values()].map(async ({ row, leave, ended }) => {
          leave.abort();
          await ended;
          await releaseImport(database.db, row);
        });
        await Promise.allSettled(leaving);
      };
    },
  };
}
