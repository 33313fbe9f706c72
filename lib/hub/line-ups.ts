import { randomUUID } from "node:crypto";
import type { z } from "zod";
import { putLineUp, readLineUps, removeLineUp } from "@/db/stores/hub-line-ups";
import { decision } from "@/engine/audit/decision";
import { AppError, notFound } from "@/engine/errors";
import { membersOf, tidyLineUp } from "@/engine/hub/members";
import { HUB_LIMITS } from "@/engine/hub/patterns";
import type { SavedLineUp } from "@/engine/hub/views";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { requireSlot } from "./require-slot";
import type { newLineUp } from "./schemas";

export const listLineUps = (user: UserRuntime) => readLineUps(user);

/** One of the same name is replaced. */
export function saveLineUp(user: UserRuntime, given: z.infer<typeof newLineUp>): Promise<SavedLineUp> {
  return user.change(async (change) => {
    const [{ slots, redact }, all] = await Promise.all([
      resolveSlots(user.runtime, change),
      readLineUps(change),
    ]);
    const name = redact(given.name);
    const lineUp = tidyLineUp(given.lineUp, redact);
    for (const { slot } of membersOf(lineUp)) requireSlot(slots, slot);
    const replaced = all.find((each) => each.name === name);
    if (!replaced && all.length >= HUB_LIMITS.lineUps)
      throw new AppError("invalid", `You can keep ${HUB_LIMITS.lineUps} line-ups. Delete one first.`);
    const saved = { id: replaced?.id ?? randomUUID(), name, lineUp };
    putLineUp(change, saved);
    change.audit(decision("hub.line_up_saved", { refs: [saved.id], facts: { pattern: lineUp.pattern } }));
    return saved;
  });
}

export function deleteLineUp(user: UserRuntime, id: string): Promise<void> {
  return user.change(async (change) => {
    if (!(await readLineUps(change)).some((each) => each.id === id)) throw notFound("line-up");
    removeLineUp(change, id);
    change.audit(decision("hub.line_up_deleted", { refs: [id] }));
  });
}
