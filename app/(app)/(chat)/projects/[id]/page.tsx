import { CONVERSATIONS_PER_PAGE } from "@/components/chat/page-sizes";
import { DeleteProject, ProjectControls } from "@/components/projects/project-controls";
import { ProjectConversations } from "@/components/projects/project-conversations";
import { ProjectFiles } from "@/components/projects/project-files";
import { Card } from "@/components/ui/card";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { listConversations } from "@/lib/chat/conversations";
import { pageCaller } from "@/lib/http/page-caller";
import { projectOfPage } from "../../page-data";

export const metadata = { title: "Project" };

export default async function ProjectPage({ params }: { params: Promise<{ id: string }> }) {
  const caller = await pageCaller();
  const project = await projectOfPage(caller, (await params).id);
  const newest = await listConversations(caller, { projectId: project.id, limit: CONVERSATIONS_PER_PAGE });
  return (
    <Page title={project.name} back={{ href: "/projects", label: "Projects" }}>
      <ProjectControls project={project} />
      <Section title="Conversations">
        <ProjectConversations projectId={project.id} newest={newest} />
      </Section>
      <Section
        title="Instructions"
        description={project.instructions ? undefined : "None yet. Add them under Edit."}
      >
        {project.instructions && (
          <Card dir="auto" className="wrap-anywhere whitespace-pre-wrap text-[0.9375rem]">
            {project.instructions}
          </Card>
        )}
      </Section>
      <ProjectFiles project={project} />
      <DeleteProject project={project} />
    </Page>
  );
}
