import Link from "next/link";
import { Day } from "@/components/account/day";
import { Rows } from "@/components/account/rows";
import type { SkillWithVersions } from "@/engine/skills/views";
import { skillPage } from "./addresses";
import { VersionBadge } from "./version-badge";
import { ORIGINS } from "./wording";

export function VersionList({ skill, shown }: { skill: SkillWithVersions; shown: number }) {
  return (
    <Rows>
      {skill.versions.toReversed().map(({ version, provenance, createdAt }) => (
        <li key={version}>
          <Link
            href={skillPage(skill.id, version)}
            prefetch={false}
            aria-current={version === shown ? "page" : undefined}
            className="flex items-center gap-3 border-transparent border-l-2 px-3.5 py-3 hover:bg-muted focus-visible:-outline-offset-2 aria-[current]:border-primary"
          >
            <span className="min-w-0 flex-1 font-medium text-[0.9375rem]">
              Version {version}
              <span className="block font-normal text-muted-foreground text-sm">
                {ORIGINS[provenance]} · <Day date={new Date(createdAt)} />
              </span>
            </span>
            <VersionBadge skill={skill} version={version} />
          </Link>
        </li>
      ))}
    </Rows>
  );
}
