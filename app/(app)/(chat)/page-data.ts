import { notFound } from "next/navigation";
import type { WhenBusy } from "@/components/chat/session/chat-server";
import { presetChoice } from "@/engine/brain/choice";
import { isAppError } from "@/engine/errors";
import { listPresets } from "@/lib/brain/presets";
import { projectId } from "@/lib/chat/schemas";
import { readProject } from "@/lib/projects/projects";
import { listProviders } from "@/lib/providers/catalog";
import { listSlots } from "@/lib/providers/slots";
import type { Caller } from "@/lib/runtime/caller";
import { listSettings } from "@/lib/settings/settings";

export function showNotFound(error: unknown): never {
  if (isAppError(error) && error.code === "not_found") notFound();
  throw error;
}

/** A page gets its parameters still encoded, and a colon is the one such character in an id. */
export const decodeId = (id: string) => id.replaceAll("%3A", ":");

export const projectOfPage = (caller: Caller, id: unknown) =>
  readProject(caller, projectId.safeParse(id).data ?? notFound()).catch(showNotFound);

/** What the chat screen needs, whichever conversation it shows. */
export async function chatScreenProps(caller: Caller) {
  const [slots, settings, presets] = await Promise.all([
    listSlots(caller),
    listSettings(caller),
    listPresets(caller),
  ]);
  const synthesis = settings.some(({ name, value }) => name === "synthesis" && value);
  const waits = settings.some(({ name, value }) => name === "whenBusy" && value === "wait");
  const whenBusy: WhenBusy = waits ? "wait" : "steer";
  return {
    userId: caller.userId,
    slots,
    presets: synthesis ? presets.map(presetChoice) : [],
    providers: listProviders(),
    whenBusy,
    demo: caller.runtime.config.demo,
  };
}
