import { Badge } from "@/components/ui/badge";
import type { SkillWithVersions } from "@/engine/skills/views";

export function VersionBadge({ skill, version }: { skill: SkillWithVersions; version: number }) {
  if (version === skill.pendingVersion) return <Badge variant="warning">Pending</Badge>;
  if (version !== skill.approvedVersion) return <Badge>Not in use</Badge>;
  return skill.status === "deprecated" ? (
    <Badge>Deprecated</Badge>
  ) : (
    <Badge variant="success">Approved</Badge>
  );
}
