import { LIMITS } from "@/engine/limits";

const MB = 1024 * 1024;

export const COMMAND_LIMITS = {
  /** Leaves room for the lines that say how the command ended. */
  outputBytes: LIMITS.storedOutputChars - 10_000,
  memoryBytesPerProcess: 2048 * MB,
  /** Threads count too, and one Node process has about ten. */
  processes: 512,
  fileBytes: 1024 * MB,
  tmpBytes: 512 * MB,
  sharedMemoryBytes: 64 * MB,
  justBashMemoryBytes: 1024 * MB,
  justBashDownloadBytes: 20 * MB,
} as const;
