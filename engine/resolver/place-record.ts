import type { Surface } from "@/engine/surfaces/surface";
import { isIncluded, itemsOf, type Reason, type Resolution } from "./resolution";
import { isOnSurface, type Origin } from "./scope";

/** What an answer keeps of its resolution: where it was held, and all that was other than by default. */
export interface PlaceRecord extends Origin {
  /** The chat app that its message came from. One in a room may have come from the web. */
  surface?: Surface;
  rulings: { included: boolean; reason: Reason; labels: string[]; more?: number }[];
}

const MOST_LABELS = 24;

/** Undefined for a turn on the web or of a job to which everything applied as it does by default. */
export function recordOf(resolution: Resolution, surface?: Surface | null): PlaceRecord | undefined {
  const rulings = new Map<Reason, PlaceRecord["rulings"][number]>();
  for (const item of itemsOf(resolution)) {
    const { available, permitted, reason, label, provenance } = item;
    const isBound = provenance.startsWith("private-runtime");
    if (!available || reason === "not-bound-here" || (permitted && !isBound)) continue;
    const ruling = rulings.get(reason) ?? { included: isIncluded(item), reason, labels: [] };
    if (ruling.labels.length < MOST_LABELS) ruling.labels.push(label);
    else ruling.more = (ruling.more ?? 0) + 1;
    rulings.set(reason, ruling);
  }
  const { origin } = resolution;
  const isPlain = rulings.size === 0 && !isOnSurface(origin);
  return isPlain ? undefined : { ...origin, ...(surface && { surface }), rulings: [...rulings.values()] };
}
