import Link from "next/link";
import type { SkillGuidance } from "@/engine/skills/bring-skills";
import { TRIGGERS } from "@/engine/skills/skill";
import { skillPage } from "./addresses";

/** For “Why did it do that?”. */
export function SkillsGiven({ brought }: Pick<SkillGuidance, "brought">) {
  return brought.map(({ id, name, version, by, cutTo }) => (
    <p key={id} className="wrap-anywhere py-0.5">
      <Link href={skillPage(id, version)} prefetch={false} className="text-primary underline">
        {name}, version {version}
      </Link>
      : {TRIGGERS[by]}
      {cutTo !== undefined && ", cut to fit"}
    </p>
  ));
}
