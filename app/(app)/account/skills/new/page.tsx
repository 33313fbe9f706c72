import { SKILLS_PAGE } from "@/components/skills/addresses";
import { SkillForm } from "@/components/skills/skill-form";
import { Page } from "@/components/ui/page";
import { pageCaller } from "@/lib/http/page-caller";

export const metadata = { title: "Write a skill" };

export default async function NewSkillPage() {
  await pageCaller();
  return (
    <Page title="Write a skill" back={{ href: SKILLS_PAGE, label: "Skills" }}>
      <SkillForm />
    </Page>
  );
}
