import { useState } from "react";
import { localStore } from "@/components/browser/local-store";
import type { LineUp } from "@/engine/hub/line-up";
import { PATTERNS } from "@/engine/hub/patterns";
import type { SlotView } from "@/engine/model/slot";

const FIRST_SLOTS = 3;

function restore(stored: string | null): LineUp | undefined {
  try {
    const lineUp = JSON.parse(stored ?? "") as LineUp;
    return Object.hasOwn(PATTERNS, lineUp.pattern) && Array.isArray(lineUp.slots) ? lineUp : undefined;
  } catch {
    return undefined;
  }
}

/** The line-up that is being put together. This device remembers it. */
export function useLineUp(userId: string, slots: SlotView[]) {
  const key = `a0p:line-up:${userId}`;
  const [lineUp, setLineUp] = useState<LineUp>(
    () =>
      restore(localStore.read(key)) ?? {
        pattern: "fan_out",
        slots: slots.slice(0, FIRST_SLOTS).map(({ slot }) => slot),
      },
  );
  function change(next: LineUp) {
    localStore.write(key, JSON.stringify(next));
    setLineUp(next);
  }
  return [lineUp, change] as const;
}
