import { route } from "@/lib/http/route";
import { addProjectFiles } from "@/lib/projects/projects";
import { projectFiles, projectParams, projectReply } from "@/lib/projects/schemas";

export const POST = route(
  {
    summary: "Add uploaded files to a project",
    params: projectParams,
    body: projectFiles,
    reply: projectReply,
  },
  (caller, { params, body }) => addProjectFiles(caller, params.id, body.attachmentIds),
);
