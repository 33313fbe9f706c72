"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { conversationId, projectId } from "@/lib/chat/schemas";
import { action } from "@/lib/http/action";
import {
  addProjectFiles,
  createProject,
  deleteProject,
  moveConversation,
  removeProjectFile,
  updateProject,
} from "@/lib/projects/projects";
import {
  newProject,
  projectFileParams,
  projectFiles,
  projectParams,
  projectPatch,
} from "@/lib/projects/schemas";

/** The page and the list of projects come back with the reply. */
function redrawn<Data>(data: Data): Data {
  refresh();
  return data;
}

export const createProjectAction = action({ input: newProject }, (caller, words) =>
  createProject(caller, words).then(redrawn),
);

export const updateProjectAction = action(
  { input: projectPatch.extend(projectParams.shape) },
  (caller, { id, ...patch }) => updateProject(caller, id, patch).then(redrawn),
);

export const deleteProjectAction = action({ input: projectParams }, (caller, { id }) =>
  deleteProject(caller, id),
);

export const addProjectFilesAction = action(
  { input: projectFiles.extend(projectParams.shape) },
  (caller, { id, attachmentIds }) => addProjectFiles(caller, id, attachmentIds).then(redrawn),
);

export const removeProjectFileAction = action({ input: projectFileParams }, (caller, { id, fileId }) =>
  removeProjectFile(caller, id, fileId).then(redrawn),
);

export const moveConversationAction = action(
  { input: z.object({ id: conversationId, projectId: projectId.nullable() }) },
  (caller, input) => moveConversation(caller, input.id, input.projectId),
);
