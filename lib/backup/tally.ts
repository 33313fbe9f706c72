import { counted } from "@/engine/text/counted";
import { formatBytes } from "@/engine/text/format-bytes";
import type { Frame } from "./records";

export interface Tally {
  rows: number;
  files: number;
  fileBytes: number;
}

export const newTally = (): Tally => ({ rows: 0, files: 0, fileBytes: 0 });

export function addToTally<Counted extends Frame>(tally: Tally, passing: Counted): Counted {
  const frame: Frame = passing;
  if (frame instanceof Uint8Array) return passing;
  if (frame.type === "rows") tally.rows += frame.rows.length;
  if (frame.type === "entry" && frame.kind === "file") {
    tally.files++;
    tally.fileBytes += frame.size;
  }
  return passing;
}

export const tallyInWords = ({ rows, files, fileBytes }: Tally) =>
  `${counted(rows, "row")} and ${counted(files, "file")} (${formatBytes(fileBytes)})`;
