import { skillPage } from "@/components/skills/addresses";
import { SkillForm } from "@/components/skills/skill-form";
import { Page } from "@/components/ui/page";
import { type SkillPageProps, versionOfPage } from "../version-of-page";

export const metadata = { title: "Edit a skill" };

export default async function EditSkillPage(props: SkillPageProps) {
  const { skill, review } = await versionOfPage(props);
  const { version, description, instructions, triggers } = review;
  return (
    <Page
      title={`Edit ${skill.name}`}
      description={`This makes a new version from version ${version}. Nothing changes until you approve it.`}
      back={{ href: skillPage(skill.id, version), label: "Back" }}
    >
      <SkillForm from={{ id: skill.id, version, description, instructions, ...triggers }} />
    </Page>
  );
}
