import type { Scope } from "@/db/scope";
import {
  putRegistryRow,
  type RegistryRow,
  readRegistryRows,
  removeRegistryRow,
} from "@/db/stores/model-registry";
import { AppError, notFound } from "@/engine/errors";
import { authHeaderOf, looksLikeKey, REGISTRY_LIMITS, type RegistryEntry } from "@/engine/model/registry";
import type { ProviderId, ProviderView } from "@/engine/model/slot";
import { changeEvent, type Origin } from "@/lib/brain/change-event";
import { requireMemberMayUse, tidyBaseUrl } from "@/lib/providers/base-url";
import { listProviders, PROVIDERS } from "@/lib/providers/catalog";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { RegistryData } from "./schemas";

const builtInNamed = (name: string) =>
  listProviders().find((provider) => [provider.id, provider.name.toLowerCase()].includes(name.toLowerCase()));

const idOf = (name: string) => builtInNamed(name)?.id ?? name.toLowerCase();

function rowOf({ id, name, defaultBaseUrl, defaultModel }: ProviderView): RegistryRow {
  return {
    id,
    name,
    format: id,
    baseUrl: defaultBaseUrl,
    models: defaultModel ? [defaultModel] : [],
    notes: "",
  };
}

function entryOf({ id, name, format, baseUrl, models, notes }: RegistryRow, own: boolean): RegistryEntry {
  const builtIn = builtInNamed(id);
  const spoken = { requestFormat: format, authHeader: authHeaderOf(format), streamingFormat: "sse" as const };
  const baseURL = builtIn?.defaultBaseUrl ?? baseUrl;
  return { id, provider: name, baseURL, ...spoken, models, notes, builtIn: builtIn !== undefined, own };
}

/** The built-in providers with what the user has added to them, and then the user's own. */
export async function listRegistry(scope: Scope): Promise<RegistryEntry[]> {
  const rows = await readRegistryRows(scope);
  const builtIn = listProviders().map((provider) => {
    const row = rows.find(({ id }) => id === provider.id);
    return entryOf(row ?? rowOf(provider), row !== undefined);
  });
  return [...builtIn, ...rows.filter(({ id }) => !builtInNamed(id)).map((row) => entryOf(row, true))];
}

/** What the slot form offers this user. */
export async function offeredProviders(scope: Scope): Promise<ProviderView[]> {
  const known = listProviders();
  return (await listRegistry(scope)).map(
    ({ id, provider: name, requestFormat, baseURL, models, notes, own }) => {
      const builtIn = known.find((provider) => provider.id === id);
      const listed = own ? { models, notes } : undefined;
      if (builtIn) return { ...builtIn, listed };
      // With no default address, the form shows where the key will go.
      const unknown = { id: requestFormat, name, defaultModel: models[0] ?? "", defaultBaseUrl: "" };
      return { ...unknown, listed: { models, notes, baseUrl: baseURL } };
    },
  );
}

const invalid = (message: string) => new AppError("invalid", message);

/** The format decides how a key is sent and how an answer streams, so a claim of anything else would be untrue. */
function checkProtocol({ authHeader, streamingFormat }: RegistryData, format: ProviderId): void {
  const header = authHeaderOf(format);
  const bare = authHeader?.replace(/[:\s]*(?:\$?\{.*\}|<.*>|\$\w+)$/, "").toLowerCase();
  if (bare && ![header, ...header.split(": ")].some((spelling) => spelling.toLowerCase() === bare))
    throw invalid(
      `authHeader: the ${format} format sends a key as “${header}”. Give that, with no key, or leave it out.`,
    );
  if (streamingFormat && !/\bsse\b|event/i.test(streamingFormat))
    throw invalid("streamingFormat: a0p reads only server-sent events (sse).");
}

function amended(name: string, before: RegistryRow | undefined, data: RegistryData): RegistryRow {
  const builtIn = builtInNamed(name);
  const format = data.requestFormat ?? before?.format ?? "openai-compatible";
  const baseUrl = data.baseURL ? tidyBaseUrl(PROVIDERS[format], data.baseURL) : before?.baseUrl;
  // Otherwise a key that is pasted under a familiar name could go to another host.
  if (builtIn && (format !== builtIn.id || (data.baseURL && baseUrl !== builtIn.defaultBaseUrl)))
    throw invalid(
      `${builtIn.name} is built in, so only its models and notes can change. Give another address a name of its own.`,
    );
  if (baseUrl === undefined)
    throw invalid("baseURL: a new provider needs one, such as https://example.com/v1.");
  checkProtocol(data, format);
  const models = [...new Set(data.models ?? before?.models ?? [])];
  return {
    id: idOf(name),
    name: before?.name ?? name,
    format,
    baseUrl,
    models,
    notes: data.notes ?? before?.notes ?? "",
  };
}

/** Adds an entry, or changes the fields that are given. No slot changes: the form only offers it. */
export function updateRegistry(
  user: UserRuntime,
  name: string,
  data: RegistryData,
  origin?: Origin,
): Promise<RegistryEntry> {
  return user.change(async (change) => {
    const [rows, { redact, isOwner }] = await Promise.all([
      readRegistryRows(change),
      resolveSlots(user.runtime, change),
    ]);
    const words = JSON.stringify([name, data]);
    if (redact(words) !== words || looksLikeKey(words))
      throw invalid(
        "That looks like a key, and the registry holds none. A key belongs under Account → Models.",
      );
    const stored = rows.find(({ id }) => id === idOf(name));
    if (!stored && rows.length >= REGISTRY_LIMITS.entries)
      throw invalid(
        `The registry has room for ${REGISTRY_LIMITS.entries} entries of yours. Delete one first.`,
      );
    const builtIn = builtInNamed(name);
    const row = amended(name, stored ?? (builtIn && rowOf(builtIn)), data);
    if (!isOwner && !builtIn) requireMemberMayUse(row.baseUrl, user.runtime.config.allowHosts);
    putRegistryRow(change, row);
    change.audit(
      changeEvent("registry.saved", { content: { provider: row.name, baseUrl: row.baseUrl } }, origin),
    );
    return entryOf(row, true);
  });
}

/** A built-in provider goes back to how it came. */
export function removeFromRegistry(user: UserRuntime, name: string): Promise<void> {
  return user.change(async (change) => {
    const row = (await readRegistryRows(change)).find(({ id }) => id === idOf(name));
    if (!row) throw notFound("registry entry");
    removeRegistryRow(change, row.id);
    change.audit(changeEvent("registry.removed", { content: { provider: row.name } }));
  });
}
