import { startWorkerThread } from "@/lib/sandbox/worker-thread";
import { fileError } from "@/lib/workspace/file-errors";
import { openFile } from "@/lib/workspace/folder";
import { readLines } from "@/lib/workspace/read-lines";
import type { Entry } from "@/lib/workspace/with-entry";
import type { Language } from "./languages";

const MAX_BYTES = 2 * 1024 * 1024;
export const OUTLINE_TIMEOUT_MS = 10_000;

export interface Source {
  language: Language;
  lines: string[];
}

export interface Declaration {
  /** Several, as in `const a = 1, b = 2`. */
  names: string[];
  /** The declarations around it, outermost first. */
  within: string[];
  /** Lines from 1, as `read_file` counts them. */
  first: number;
  last: number;
  /** The line that names it. */
  signature: string;
}

/** The same lines that `read_file` gives, so that their numbers agree whatever the encoding. */
export async function readSource({ folder, name }: Entry, signal: AbortSignal): Promise<string[]> {
  const file = await openFile(folder, name);
  try {
    if ((await file.stat()).size > MAX_BYTES) throw fileError("UNPARSED");
    const batches: string[][] = [];
    for await (const lines of readLines(file, signal)) batches.push(lines);
    return batches.flat();
  } finally {
    await file.close();
  }
}

/** A thread that finds the declarations of one source after another. It loads a grammar when first needed. */
export const openOutliner = () => startWorkerThread<Source, Declaration[]>("lib/outline/outline-thread.js");
