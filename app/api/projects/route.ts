import { route } from "@/lib/http/route";
import { createProject, listProjects } from "@/lib/projects/projects";
import { newProject, projectList, projectReply } from "@/lib/projects/schemas";

export const GET = route({ summary: "List projects, by name", reply: projectList }, async (caller) => ({
  projects: await listProjects(caller),
}));

export const POST = route(
  { summary: "Create a project", body: newProject, reply: projectReply },
  (caller, { body }) => createProject(caller, body),
);
