import { randomUUID } from "node:crypto";
import type { Change, Scope } from "@/db/scope";
import { insertProfile, readProfiles, removeProfile, saveProfile } from "@/db/stores/bindings";
import { decision } from "@/engine/audit/decision";
import { AppError, notFound } from "@/engine/errors";
import { BINDING_LIMITS, type Profile } from "@/engine/resolver/binding";
import { profileRef } from "@/engine/resolver/catalogue";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { readStored } from "./stored-bindings";

type Words = Omit<Profile, "id">;

/** Each with the scopes that it is turned on in. */
export async function listProfiles(scope: Scope) {
  const { profiles, bindings } = await readStored(scope);
  return profiles.map((profile) => ({
    ...profile,
    scopes: bindings.flatMap(({ ref, effect, scope }) =>
      ref === profileRef(profile.id) && effect !== "exclude" ? scope : [],
    ),
  }));
}

async function requireProfile(scope: Scope, id: string): Promise<Profile> {
  const profile = (await readProfiles(scope)).find((each) => each.id === id);
  if (!profile) throw notFound("profile");
  return profile;
}

/** Its text goes into prompts, so a0p's keys are taken out. */
async function checked(user: UserRuntime, change: Change, profile: Profile): Promise<Profile> {
  const [all, { redact }] = await Promise.all([readProfiles(change), resolveSlots(user.runtime, change)]);
  const others = all.filter(({ id }) => id !== profile.id);
  if (others.length >= BINDING_LIMITS.profiles)
    throw new AppError("invalid", `There is room for ${BINDING_LIMITS.profiles} profiles. Delete one first.`);
  if (others.some(({ name }) => name.toLowerCase() === profile.name.toLowerCase()))
    throw new AppError("conflict", "You have a profile of that name already.");
  return { ...profile, text: redact(profile.text) };
}

export function addProfile(user: UserRuntime, words: Words): Promise<Profile> {
  return user.change(async (change) => {
    const profile = await checked(user, change, { id: randomUUID(), ...words });
    insertProfile(change, profile);
    change.audit(decision("profile.added", { refs: [profile.id] }));
    return profile;
  });
}

/** The only way to a copy. It is bound nowhere, and no edit of either reaches the other. */
export function cloneProfile(user: UserRuntime, id: string, name: string): Promise<Profile> {
  return user.change(async (change) => {
    const clone = await checked(user, change, {
      ...(await requireProfile(change, id)),
      id: randomUUID(),
      name,
    });
    insertProfile(change, clone);
    change.audit(decision("profile.cloned", { refs: [clone.id, id] }));
    return clone;
  });
}

export function editProfile(user: UserRuntime, id: string, { name, text }: Partial<Words>): Promise<Profile> {
  return user.change(async (change) => {
    const before = await requireProfile(change, id);
    const profile = await checked(user, change, { id, name: name ?? before.name, text: text ?? before.text });
    saveProfile(change, profile);
    change.audit(decision("profile.edited", { refs: [id] }));
    return profile;
  });
}

export function deleteProfile(user: UserRuntime, id: string): Promise<void> {
  return user.change(async (change) => {
    await requireProfile(change, id);
    removeProfile(change, id);
    change.audit(decision("profile.deleted", { refs: [id] }));
  });
}
