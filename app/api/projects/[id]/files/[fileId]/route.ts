import { route } from "@/lib/http/route";
import { removeProjectFile } from "@/lib/projects/projects";
import { projectFileParams, projectReply } from "@/lib/projects/schemas";

export const DELETE = route(
  { summary: "Take a file out of a project", params: projectFileParams, reply: projectReply },
  (caller, { params }) => removeProjectFile(caller, params.id, params.fileId),
);
