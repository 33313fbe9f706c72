"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import {
  approveSkillAction,
  deleteSkillAction,
  deleteSkillVersionAction,
  deprecateSkillAction,
} from "@/app/(app)/account/skills/actions";
import { RemoveButton } from "@/components/account/remove-button";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { toast } from "@/components/ui/toast";
import type { SkillWithVersions } from "@/engine/skills/views";
import { SKILLS_PAGE, skillPage } from "./addresses";

export function VersionControls({ skill, version }: { skill: SkillWithVersions; version: number }) {
  const { id, status, approvedVersion, versions } = skill;
  const router = useRouter();
  const { pending, run } = useAction();
  function approved() {
    toast(`Version ${version} is in use.`);
    router.refresh();
  }
  return (
    <div className="flex flex-col gap-3">
      {(status !== "approved" || approvedVersion !== version) && (
        <>
          <p className="px-1 text-muted-foreground text-sm">
            The agent will take this text as your own instructions. It grants no permission: what needs your
            approval still asks.
          </p>
          <Button pending={pending} onClick={() => run(approveSkillAction({ id, version }), approved)}>
            Approve version {version}
          </Button>
        </>
      )}
      <div className="flex flex-wrap gap-2">
        <Button asChild variant="outline" size="sm">
          <Link href={`${skillPage(id)}/edit?version=${version}`}>Edit</Link>
        </Button>
        <Button asChild variant="outline" size="sm">
          <a href={`/api/skills/${id}/export?version=${version}`} download>
            Export
          </a>
        </Button>
        {approvedVersion !== version && versions.length > 1 && (
          <RemoveButton
            verb="Delete"
            name={`version ${version}`}
            label="Delete this version"
            consequence="The other versions stay as they are."
            remove={() => deleteSkillVersionAction({ id, version })}
            leaveFor={skillPage(id)}
          />
        )}
      </div>
    </div>
  );
}

export function SkillControls({ skill: { id, name, status } }: { skill: SkillWithVersions }) {
  const router = useRouter();
  const { pending, run } = useAction();
  function deprecated() {
    toast(`${name} is no longer used. Approve a version to bring it back.`);
    router.refresh();
  }
  return (
    <div className="flex flex-wrap gap-2">
      {status === "approved" && (
        <Button
          variant="outline"
          size="sm"
          pending={pending}
          onClick={() => run(deprecateSkillAction({ id }), deprecated)}
        >
          Deprecate
        </Button>
      )}
      <RemoveButton
        verb="Delete"
        name={name}
        label="Delete the skill"
        consequence="All its versions and their files are erased. Copies in your workspace stay."
        remove={() => deleteSkillAction({ id })}
        leaveFor={SKILLS_PAGE}
      />
    </div>
  );
}
