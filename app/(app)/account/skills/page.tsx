import { Download, PenLine } from "lucide-react";
import Link from "next/link";
import { redirect } from "next/navigation";
import { SettingList } from "@/components/settings/setting-list";
import { SKILLS_PAGE, skillPage } from "@/components/skills/addresses";
import { ImportSkills } from "@/components/skills/import-skills";
import { SkillList } from "@/components/skills/skill-list";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { toSkillName } from "@/engine/skills/name";
import { pageCaller } from "@/lib/http/page-caller";
import { listSettings } from "@/lib/settings/settings";
import { listSkills } from "@/lib/skills/skills";

export const metadata = { title: "Skills" };

export default async function SkillsPage({
  searchParams,
}: {
  searchParams: Promise<{ name?: string | string[] }>;
}) {
  const caller = await pageCaller();
  const [skills, settings, { name }] = await Promise.all([
    listSkills(caller),
    listSettings(caller),
    searchParams,
  ]);
  const named = skills.find((skill) => name && skill.name === toSkillName(String(name)));
  if (named) redirect(skillPage(named.id));

  return (
    <Page
      title="Skills"
      description="A skill is a set of instructions for a task that recurs. None is used until you have read and approved it."
      back={{ href: "/account", label: "Account" }}
    >
      {name && <Alert>That skill has been deleted.</Alert>}
      <ImportSkills>
        <Button asChild variant="outline">
          <Link href={`${SKILLS_PAGE}/new`}>
            <PenLine aria-hidden />
            Write a skill
          </Link>
        </Button>
        {skills.length > 0 && (
          <Button asChild variant="outline">
            <a href="/api/skills/export" download>
              <Download aria-hidden />
              Export all
            </a>
          </Button>
        )}
      </ImportSkills>
      <SkillList skills={skills} />
      <Section title="Settings">
        <SettingList settings={settings} page="skills" />
      </Section>
    </Page>
  );
}
