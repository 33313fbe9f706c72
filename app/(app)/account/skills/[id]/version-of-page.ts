import { notFound } from "next/navigation";
import { isAppError } from "@/engine/errors";
import { checkInput } from "@/lib/http/check-input";
import { idParams } from "@/lib/http/common-schemas";
import { pageCaller } from "@/lib/http/page-caller";
import { reviewVersion } from "@/lib/skills/review";
import { versionQuery } from "@/lib/skills/schemas";
import { getSkill } from "@/lib/skills/skills";

export interface SkillPageProps {
  params: Promise<unknown>;
  searchParams: Promise<unknown>;
}

/** The version that the address names; else the one that waits for approval, else the approved one. */
export async function versionOfPage({ params, searchParams }: SkillPageProps) {
  const caller = await pageCaller();
  try {
    const skill = await getSkill(caller, checkInput(idParams, await params).id);
    const { version = skill.pendingVersion ?? skill.approvedVersion ?? 1 } = checkInput(
      versionQuery,
      await searchParams,
    );
    return { skill, review: await reviewVersion(caller, { id: skill.id, version }) };
  } catch (error) {
    if (isAppError(error) && error.status < 500) notFound();
    throw error;
  }
}
