import type { Scope } from "@/db/scope";
import { removeScans } from "@/db/stores/transcript-scans";
import { insertSource, listSourceRows, removeSource, type SourceRow } from "@/db/stores/transcript-sources";
import { decision } from "@/engine/audit/decision";
import { AppError, notFound } from "@/engine/errors";
import { ALL_IMPORTS, foldSlug, slugFor } from "@/engine/transcripts/slug";
import { SOURCE_LIMITS } from "@/engine/transcripts/views";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";

/** Who asks. The agent does so in a conversation. */
export type Asker = { actor: "user" } | { actor: "agent"; conversationId: string };
export const BY_USER: Asker = { actor: "user" };

export async function allSources(scope: Scope): Promise<SourceRow[]> {
  return [{ ...ALL_IMPORTS, untrusted: false }, ...(await listSourceRows(scope))];
}

export async function requireSource(scope: Scope, slug: string): Promise<SourceRow> {
  const wanted = foldSlug(slug.trim());
  const source = (await allSources(scope)).find((each) => each.slug === wanted);
  if (!source) throw notFound("transcript source");
  return source;
}

/** One that the user made, and so can change. */
export async function requireOwnSource(scope: Scope, slug: string): Promise<SourceRow> {
  const source = await requireSource(scope, slug);
  if (source.slug !== ALL_IMPORTS.slug) return source;
  throw new AppError(
    "conflict",
    `“${ALL_IMPORTS.name}” always holds every import. Make a source of your own.`,
  );
}

export function createSource(user: UserRuntime, displayName: string, by = BY_USER, untrusted = false) {
  return user.change(async (change) => {
    const [taken, { redact }] = await Promise.all([
      listSourceRows(change),
      resolveSlots(user.runtime, change),
    ]);
    if (taken.length >= SOURCE_LIMITS.sources)
      throw new AppError(
        "invalid",
        `You may have ${SOURCE_LIMITS.sources} transcript sources. Delete one first.`,
      );
    const name = redact(displayName);
    const slug = slugFor(
      name,
      taken.map((source) => source.slug),
    );
    insertSource(change, { slug, name, untrusted });
    change.audit({ ...decision("transcript_source.created"), ...by });
    return { slug, name };
  });
}

/** Its report goes with it. Its imports and their conversations stay. */
export function deleteSource(user: UserRuntime, slug: string): Promise<void> {
  return user.change(async (change) => {
    const source = await requireOwnSource(change, slug);
    removeScans(change, source.slug);
    removeSource(change, source.slug);
    change.audit(decision("transcript_source.deleted"));
  });
}
