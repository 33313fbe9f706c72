import { AppError } from "@/engine/errors";
import { clipLine } from "@/engine/text/clip";
import { DUAL, PLAIN } from "./choice";
import type { Preset } from "./preset";

const plain = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** What else people call them. */
const ALIASES = new Map([
  ["synthesis", DUAL],
  ["dualsynthesis", DUAL],
  ["singlemodel", PLAIN],
]);

/** By its name, else without regard to case and marks, else by its id. A near miss is never taken for it. */
export function presetNamed<Named extends Preset>(presets: readonly Named[], wanted: string): Named {
  const key = plain(wanted);
  const found =
    presets.find(({ name }) => name === wanted.trim()) ??
    presets.find(({ name }) => key && plain(name) === key) ??
    presets.find(({ id }) => id === (ALIASES.get(key) ?? wanted.trim().toLowerCase()));
  if (found) return found;
  const names = presets.map(({ name }) => name).join(", ");
  throw new AppError(
    "not_found",
    `There is no preset named “${clipLine(wanted, 60)}”. The presets are: ${names}.`,
  );
}
