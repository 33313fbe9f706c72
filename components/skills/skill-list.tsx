import { BookOpen, ChevronRight } from "lucide-react";
import Link from "next/link";
import { Rows } from "@/components/account/rows";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/section";
import type { SkillView } from "@/engine/skills/views";
import { skillPage } from "./addresses";
import { ORIGINS, timesUsed } from "./wording";

const GROUPS = { pending: "Waiting for you", approved: "In use", deprecated: "Deprecated" };

const groupOf = ({ status, pendingVersion }: SkillView) =>
  status === "approved" && pendingVersion ? "pending" : status;

function SkillRow({ skill }: { skill: SkillView }) {
  const { id, name, description, provenance, status, pendingVersion, uses } = skill;
  return (
    <li>
      <Link
        href={skillPage(id)}
        prefetch={false}
        className="flex items-center gap-3 px-4 py-3 hover:bg-muted focus-visible:-outline-offset-2 active:bg-muted"
      >
        <span className="wrap-anywhere min-w-0 flex-1 text-muted-foreground text-sm">
          <span className="flex flex-wrap items-center gap-x-2 font-medium text-[0.9375rem] text-foreground">
            {name}
            {status !== "pending" && pendingVersion && <Badge variant="warning">New version</Badge>}
          </span>
          <span dir="auto" className="line-clamp-2">
            {description}
          </span>
          <span className="mt-1 block text-xs">
            {ORIGINS[provenance]}
            {status !== "pending" && ` · ${timesUsed(uses)}`}
          </span>
        </span>
        <ChevronRight aria-hidden className="size-4.5 shrink-0 text-muted-foreground" />
      </Link>
    </li>
  );
}

export function SkillList({ skills }: { skills: SkillView[] }) {
  if (skills.length === 0) {
    return (
      <Card className="p-0">
        <EmptyState
          icon={BookOpen}
          title="No skills"
          description="Import a SKILL.md, a zip, or an OpenClaw or Hermes skills folder. The agent may also propose one after a task."
        />
      </Card>
    );
  }
  return Object.entries(GROUPS).map(([group, title]) => {
    const members = skills.filter((skill) => groupOf(skill) === group);
    return (
      members.length > 0 && (
        <Section key={group} title={title}>
          <Rows>
            {members.map((skill) => (
              <SkillRow key={skill.id} skill={skill} />
            ))}
          </Rows>
        </Section>
      )
    );
  });
}
