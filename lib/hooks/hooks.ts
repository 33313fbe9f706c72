import { randomUUID } from "node:crypto";
import type { z } from "zod";
import type { Scope } from "@/db/scope";
import { type HookRow, insertHook, readHooks, removeHook, replaceHook } from "@/db/stores/hooks";
import { decision } from "@/engine/audit/decision";
import { AppError, messageOf, notFound } from "@/engine/errors";
import type { HookView } from "@/engine/hooks/hook";
import { LIMITS } from "@/engine/limits";
import { checkedUrl } from "@/lib/network/checked-url";
import type { UserRuntime } from "@/lib/runtime/caller";
import { TOOLS } from "@/lib/tools/registry";
import type { hookPatch, newHook } from "./schemas";
import { newSigningSecret } from "./signing-secret";

const viewOf = ({ sealedSecret: _, ...view }: HookRow): HookView => view;

export async function requireHook(scope: Scope, id: string): Promise<HookRow> {
  const hook = (await readHooks(scope)).find((each) => each.id === id);
  if (!hook) throw notFound("hook");
  return hook;
}

/** A hook that could never be reached would block every turn, and one for a misspelt tool would guard nothing. */
function check({ runtime }: UserRuntime, { url, tools }: Partial<HookView>): void {
  try {
    if (url !== undefined) checkedUrl(runtime.config, url);
  } catch (error) {
    throw new AppError("invalid", messageOf(error));
  }
  const unknown = tools?.find((name) => !TOOLS.some((tool) => tool.name === name));
  if (unknown !== undefined) {
    const names = TOOLS.map(({ name }) => name).join(", ");
    throw new AppError("invalid", `There is no tool named “${unknown}”. Choose from ${names}.`);
  }
}

/** The path of a webhook's address is often its password, so only the host goes on the chain. */
function decided(action: string, { id, name, url, points, tools, enabled }: HookView) {
  return decision(action, {
    refs: [id],
    facts: { points, tools, enabled },
    content: { name, host: new URL(url).host },
  });
}

export async function listHooks(user: UserRuntime): Promise<HookView[]> {
  return (await readHooks(user)).map(viewOf);
}

/** The only time that its signing secret is given out. */
export async function createHook(user: UserRuntime, fields: z.output<typeof newHook>) {
  check(user, fields);
  const hook = { ...fields, id: randomUUID(), tools: fields.tools ?? [], enabled: fields.enabled ?? true };
  const { secret, sealedSecret } = newSigningSecret(user, hook.id);
  await user.change(async (change) => {
    if ((await readHooks(change)).length >= LIMITS.hooksPerUser) {
      throw new AppError("invalid", `You can have at most ${LIMITS.hooksPerUser} hooks. Delete one first.`);
    }
    insertHook(change, { ...hook, sealedSecret });
    change.audit(decided("hook.created", hook));
  });
  return { ...hook, secret };
}

export function updateHook(
  user: UserRuntime,
  id: string,
  patch: z.output<typeof hookPatch>,
): Promise<HookView> {
  check(user, patch);
  const given = Object.entries(patch).filter(([, value]) => value !== undefined);
  return user.change(async (change) => {
    const hook: HookView = { ...viewOf(await requireHook(change, id)), ...Object.fromEntries(given) };
    replaceHook(change, hook);
    change.audit(decided("hook.changed", hook));
    return hook;
  });
}

export function deleteHook(user: UserRuntime, id: string): Promise<void> {
  return user.change(async (change) => {
    const hook = await requireHook(change, id);
    removeHook(change, id);
    change.audit(decided("hook.deleted", hook));
  });
}
