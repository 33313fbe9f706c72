import { counted } from "@/components/why/format";
import type { Provenance } from "@/engine/skills/skill";

export const ORIGINS: Record<Provenance, string> = {
  authored: "Written by you",
  imported: "Imported",
  drawn: "Drawn from a task",
};

export const timesUsed = (uses: number) =>
  uses === 0 ? "Not used yet" : `Used in ${counted(uses, "answer")}`;
