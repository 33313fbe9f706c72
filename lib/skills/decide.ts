import { removeSkill, removeVersion, updateSkill, updateVersion } from "@/db/stores/skills";
import { decision } from "@/engine/audit/decision";
import { AppError } from "@/engine/errors";
import type { VersionRef } from "@/engine/skills/views";
import type { UserRuntime } from "@/lib/runtime/caller";
import { restamp } from "./catalogue";
import { requireSkill, requireVersion } from "./skills";

// The user's own decisions. No tool calls these.

/** Puts exactly this version in force. For an older one that is a rollback, and for a deprecated skill its return. */
export function approveSkill(user: UserRuntime, ref: VersionRef): Promise<void> {
  return user.change(async (change) => {
    const { skill, row } = await requireVersion(change, ref);
    const { id, version } = ref;
    if (skill.approvedVersion === version && !skill.deprecated) return;
    updateSkill(change, id, { approvedVersion: version, deprecated: false });
    updateVersion(change, row, { approvedAt: row.approvedAt ?? new Date() });
    restamp(change);
    const content = { name: skill.name, sha256: row.digest };
    change.audit(decision("skill.approved", { refs: [id], facts: { version }, content }));
  });
}

export function deprecateSkill(user: UserRuntime, id: string): Promise<void> {
  return user.change(async (change) => {
    if ((await requireSkill(change, id)).deprecated) return;
    updateSkill(change, id, { deprecated: true });
    restamp(change);
    change.audit(decision("skill.deprecated", { refs: [id] }));
  });
}

export function deleteSkill(user: UserRuntime, id: string): Promise<void> {
  return user.change(async (change) => {
    await requireSkill(change, id);
    removeSkill(change, id);
    restamp(change);
    change.audit(decision("skill.deleted", { refs: [id] }));
  });
}

/** A skill goes with its only version. */
export function deleteVersion(user: UserRuntime, ref: VersionRef): Promise<void> {
  return user.change(async (change) => {
    const { skill, row } = await requireVersion(change, ref);
    if (skill.approvedVersion === ref.version) {
      throw new AppError(
        "conflict",
        "This is the approved version. Approve another first, or delete the skill.",
      );
    }
    removeVersion(change, row);
    restamp(change);
    change.audit(decision("skill.version_deleted", { refs: [ref.id], facts: { version: ref.version } }));
  });
}
