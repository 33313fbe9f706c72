import { inCodeMode } from "@/engine/code/mode";
import type { Charter } from "@/engine/jobs/run";
import { contextAtHand } from "@/engine/resolver/narrow";
import { type Available, resolve } from "@/engine/resolver/resolve";
import { isInRoom, isOnSurface, type Origin, originOf } from "@/engine/resolver/scope";
import { toolsOfKind } from "@/lib/tools/registry";
import type { Lease } from "@/lib/turns/transitions";
import type { TurnMaterial } from "@/lib/turns/turn-material";

export type Held = Pick<Lease, "conversationId" | "charter" | "surface"> & {
  /** For a replay: where the original was held. */
  origin?: Origin;
};

export const inItsMode = (material: TurnMaterial) =>
  material.brief.repo ? { ...material, settings: inCodeMode(material.settings) } : material;

/** The sandbox is probed by the first command, and no turn waits for that. */
export function availableTo(
  material: TurnMaterial,
  origin: Origin,
  { charter, onSurface }: { charter?: Charter | null; onSurface: boolean },
): Available {
  const { settings, terms, connected, catalogue, addedTools, hooks, serverless } = material;
  return {
    context: contextAtHand(material, hooks),
    skills: { isOn: settings.skills, approved: catalogue.usable },
    tools: toolsOfKind({ charter, onSurface, inRoom: isInRoom(origin) }, addedTools),
    ...{ settings, terms, connected, serverless, sandboxWorks: true },
  };
}

export function resolveTurn(
  { conversationId, charter, surface, origin: given }: Held,
  material: TurnMaterial,
) {
  const { room, project } = material.brief;
  const origin =
    given ?? originOf({ room, surface, isJob: Boolean(charter), projectId: project?.id, conversationId });
  const onSurface = given ? isOnSurface(given) : Boolean(surface);
  const available = availableTo(inItsMode(material), origin, { charter, onSurface });
  const listed = charter?.tools;
  const writeLike = available.tools.some(
    ({ name, effect }) => effect !== "read" && (!listed || listed.includes(name)),
  );
  return resolve(origin, material.bound, available, { writeLike, charter });
}
