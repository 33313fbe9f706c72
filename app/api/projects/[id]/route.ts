import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { deleteProject, readProject, updateProject } from "@/lib/projects/projects";
import { projectParams, projectPatch, projectReply } from "@/lib/projects/schemas";

export const GET = route(
  { summary: "Read a project", params: projectParams, reply: projectReply },
  (caller, { params }) => readProject(caller, params.id),
);

export const PATCH = route(
  {
    summary: "Rename a project, or change its instructions",
    params: projectParams,
    body: projectPatch,
    reply: projectReply,
  },
  (caller, { params, body }) => updateProject(caller, params.id, body),
);

export const DELETE = route(
  { summary: "Delete a project, and keep its conversations", params: projectParams, reply: done },
  (caller, { params }) => deleteProject(caller, params.id),
);
