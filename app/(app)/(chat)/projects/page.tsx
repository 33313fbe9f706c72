import { ProjectList } from "@/components/projects/project-list";
import { Page } from "@/components/ui/page";
import { pageCaller } from "@/lib/http/page-caller";
import { listProjects } from "@/lib/projects/projects";

export const metadata = { title: "Projects" };

export default async function ProjectsPage() {
  return (
    <Page
      title="Projects"
      description="Conversations that share instructions and files."
      back={{ href: "/", label: "Chat" }}
    >
      <ProjectList projects={await listProjects(await pageCaller())} />
    </Page>
  );
}
