import type { Scope } from "@/db/scope";
import { type FoundPassage, readPassagesNamed } from "@/db/stores/search-read";
import { keyOf } from "@/engine/search/describe-item";
import type { ItemRef, RecalledItem } from "@/engine/search/item";
import { readQuery } from "@/engine/search/query";
import { relevantTo } from "@/engine/search/relevant";
import type { Settings } from "@/engine/settings/registry";
import { systemClock } from "@/lib/runtime/system-clock";
import type { Wanted } from "@/lib/turns/look-up";
import { asItem, findPassages } from "./find-passages";

const CANDIDATES = 16;

/** Those that still exist, in the order given. */
export async function readNamed(scope: Scope, refs: readonly ItemRef[]): Promise<FoundPassage[]> {
  if (refs.length === 0) return [];
  const found = new Map((await readPassagesNamed(scope, refs)).map((row) => [keyOf(asItem(row).ref), row]));
  return refs.flatMap((ref) => found.get(keyOf(ref)) ?? []);
}

/** That takes a call to a model, so it cannot be done in the commit that accepts a message. */
export const recallsByMeaning = ({ recall, embeddingSlot }: Settings) => recall && embeddingSlot !== null;

/** What memory holds that bears on a turn's request. Its own conversation is left out: the model has that. */
export async function recall(scope: Scope, wanted: Wanted): Promise<RecalledItem[]> {
  const { settings, guidance, request, meaning, conversationId: except } = wanted;
  if (!settings.recall) return [];
  if (guidance) return (await readNamed(scope, guidance.recalled ?? [])).map(asItem);
  const query = { ...readQuery(request, systemClock.today()), isSentence: true };
  const hits = await findPassages(scope, query, { candidates: CANDIDATES, except, meaning });
  return relevantTo(
    request,
    hits.filter(({ outdated }) => !outdated),
  ).map(asItem);
}
