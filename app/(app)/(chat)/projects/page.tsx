import { ProjectList } from "@/components/projects/project-list";
import { BACK_TO_CHAT, Page } from "@/components/ui/page";
import { pageCaller } from "@/lib/http/page-caller";
import { listProjects } from "@/lib/projects/projects";

export const metadata = { title: "Projects" };

export default async function ProjectsPage() {
  return (
    <Page title="Projects" description="Conversations that share instructions and files." back={BACK_TO_CHAT}>
      <ProjectList projects={await listProjects(await pageCaller())} />
    </Page>
  );
}
