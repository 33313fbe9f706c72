import Link from "next/link";
import { ExactText } from "@/components/chat/messages/exact-text";
import { Alert } from "@/components/ui/alert";
import { Card } from "@/components/ui/card";
import type { SkillWithVersions, VersionReview } from "@/engine/skills/views";
import { VersionBadge } from "./version-badge";
import { ORIGINS, timesUsed } from "./wording";

function triggersInWords(name: string, { meaning, keywords, domains }: VersionReview["triggers"]): string[] {
  return [
    `Your message starts with /${name}`,
    ...(meaning ? ["It fits the description"] : []),
    ...(keywords.length > 0 ? [`It holds ${keywords.map((keyword) => `“${keyword}”`).join(", ")}`] : []),
    ...(domains.length > 0 ? [`It concerns ${domains.join(", ")}`] : []),
  ];
}

export function VersionFacts({ skill, review }: { skill: SkillWithVersions; review: VersionReview }) {
  const { version, provenance, source, conversationId, untrusted, warnings, triggers } = review;
  const isOtherInForce = skill.status === "approved" && skill.approvedVersion !== version;
  return (
    <div className="flex flex-col gap-3">
      <Card className="wrap-anywhere flex flex-col gap-3 text-sm">
        <div>
          <h2 className="flex items-center gap-2 font-semibold text-base">
            Version {version} <VersionBadge skill={skill} version={version} />
          </h2>
          <p className="mt-1 text-muted-foreground">
            {ORIGINS[provenance]}
            {source && <ExactText>{` from ${source}`}</ExactText>}
            {conversationId && (
              <>
                {" in "}
                <Link href={`/c/${encodeURIComponent(conversationId)}`} className="text-primary underline">
                  this conversation
                </Link>
              </>
            )}
            . {timesUsed(skill.uses)}.{isOtherInForce && ` Version ${skill.approvedVersion} is in use.`}
          </p>
        </div>
        <div>
          <h3 className="font-medium">What brings it into an answer</h3>
          <ul className="mt-1 list-disc pl-4 text-muted-foreground">
            {triggersInWords(skill.name, triggers).map((line) => (
              <li key={line}>
                <ExactText>{line}</ExactText>
              </li>
            ))}
          </ul>
        </div>
      </Card>
      {untrusted && (
        <Alert variant="destructive">
          It comes from a conversation that had read outside content, such as a web page. Somebody else’s
          instructions may have found their way in.
        </Alert>
      )}
      {warnings.length > 0 && (
        <Alert>
          <ExactText>{warnings.join(" ")}</ExactText>
        </Alert>
      )}
    </div>
  );
}
