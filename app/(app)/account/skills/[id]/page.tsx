import { SKILLS_PAGE } from "@/components/skills/addresses";
import { BundledFiles } from "@/components/skills/bundled-files";
import { ChangedText } from "@/components/skills/changed-text";
import { SkillControls, VersionControls } from "@/components/skills/skill-controls";
import { VersionFacts } from "@/components/skills/version-facts";
import { VersionList } from "@/components/skills/version-list";
import { Card } from "@/components/ui/card";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { type SkillPageProps, versionOfPage } from "./version-of-page";

export const metadata = { title: "Skill" };

export default async function SkillPage(props: SkillPageProps) {
  const { skill, review } = await versionOfPage(props);
  const { version, comparedWith, changes, files } = review;
  const isChanged = changes.some(({ change }) => change !== "same");
  const comparison = isChanged
    ? `Compared with version ${comparedWith}: what is marked + is new, and what is marked − is gone.`
    : comparedWith && `It is the same as in version ${comparedWith}.`;
  return (
    <Page title={skill.name} back={{ href: SKILLS_PAGE, label: "Skills" }}>
      <VersionFacts skill={skill} review={review} />
      <Section title="Its whole text" description={comparison}>
        <Card className="overflow-hidden px-0 py-3">
          <ChangedText changes={changes} />
        </Card>
      </Section>
      {files.length > 0 && (
        <Section
          title="Its files"
          description="Once it is approved, the agent can read them, and run them in the sandbox."
        >
          <BundledFiles key={version} id={skill.id} version={version} files={files} />
        </Section>
      )}
      <VersionControls skill={skill} version={version} />
      <Section title="Versions">
        <VersionList skill={skill} shown={version} />
      </Section>
      <SkillControls skill={skill} />
    </Page>
  );
}
