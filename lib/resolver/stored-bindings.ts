import { LRUCache } from "lru-cache";
import type { Scope } from "@/db/scope";
import { readBindings, readProfiles } from "@/db/stores/bindings";
import { type Bindings, NO_BINDINGS } from "@/engine/resolver/binding";

const MOST_CHARS = 2_000_000;
const BINDING_CHARS = 300;

/** By stamp. A stamp is one user's, and is replaced by every change. */
const known = new LRUCache<string, Bindings>({
  maxSize: MOST_CHARS,
  sizeCalculation: ({ bindings, profiles }) =>
    profiles.reduce((sum, { text }) => sum + text.length, (1 + bindings.length) * BINDING_CHARS),
});

export async function readStored(scope: Scope) {
  const [bindings, profiles] = await Promise.all([readBindings(scope), readProfiles(scope)]);
  return { bindings, profiles };
}

/** No query while the user's bindings stay as they are, and none ever for a user who has had none. */
export async function bindingsAt(scope: Scope, stamp: string | undefined): Promise<Bindings> {
  if (!stamp) return NO_BINDINGS;
  const bound = known.get(stamp) ?? (await readStored(scope));
  known.set(stamp, bound);
  return bound;
}
