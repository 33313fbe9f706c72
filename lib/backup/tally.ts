import { formatBytes } from "@/engine/text/format-bytes";
import type { Frame } from "./records";

export interface Tally {
  rows: number;
  files: number;
  fileBytes: number;
}

export const newTally = (): Tally => ({ rows: 0, files: 0, fileBytes: 0 });

export function addToTally<Counted extends Frame>(tally: Tally, counted: Counted): Counted {
  const frame: Frame = counted;
  if (frame instanceof Uint8Array) return counted;
  if (frame.type === "rows") tally.rows += frame.rows.length;
  if (frame.type === "entry" && frame.kind === "file") {
    tally.files++;
    tally.fileBytes += frame.size;
  }
  return counted;
}

export const tallyInWords = ({ rows, files, fileBytes }: Tally) =>
  `${rows.toLocaleString("en")} rows and ${files.toLocaleString("en")} file${files === 1 ? "" : "s"} (${formatBytes(fileBytes)})`;
