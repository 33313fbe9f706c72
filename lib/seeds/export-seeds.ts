import { summaryOf } from "@/engine/seeds/seed";
import { valuesOf } from "@/engine/seeds/values";
import { redactJson } from "@/engine/text/redact-json";
import { catchUp } from "@/lib/digest/digest";
import { download } from "@/lib/http/download";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { version } from "@/package.json";
import { projectionsOf, readMemory } from "./memory";

/** The portable identity: all that an import needs, as plain JSON. */
export async function exportSeeds(user: UserRuntime) {
  await catchUp(user);
  const memory = await readMemory(user);
  const projections = projectionsOf(user, memory);
  return {
    build_version: version,
    exported_at: new Date().toISOString(),
    request_count: memory.activity.requests,
    seeds: memory.seeds.map((seed) => ({
      index: seed.index,
      label: seed.label,
      summary: summaryOf(seed.lines),
      original_summary: summaryOf(seed.original),
      enabled: seed.enabled,
      pinned: seed.pinned,
      weight: seed.weight,
      lines: seed.lines,
      original_lines: seed.original,
      sentinel_tallies: memory.activity.tallies[seed.index],
      pcna_weights: seed.pcnaWeights,
      ptca_values: Array.from(valuesOf(seed)),
    })),
    projection_in: projections.in,
    projection_out: projections.out,
  };
}

const LIST_OF_NUMBERS = /\[\n[-+.,\de\s]+\]/g;

/** Indented for a person to edit, with each list of numbers on one line. */
export async function downloadSeeds(user: UserRuntime): Promise<Response> {
  const [file, { redact }] = await Promise.all([exportSeeds(user), resolveSlots(user.runtime, user)]);
  const json = JSON.stringify(redactJson(file, redact), null, 2);
  return download(
    "a0p-seeds.json",
    "application/json",
    json.replace(LIST_OF_NUMBERS, (list) => list.replace(/\s/g, "")),
  );
}
