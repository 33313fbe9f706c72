import { randomUUID } from "node:crypto";
import type { Change, Scope } from "@/db/scope";
import { findAttachment } from "@/db/stores/attachments";
import { setProject } from "@/db/stores/conversations";
import {
  findProject,
  insertProject,
  listProjectSummaries,
  type Project,
  removeProject,
  saveProject,
} from "@/db/stores/projects";
import { decision } from "@/engine/audit/decision";
import { AppError, notFound } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import type { ProjectSummary, ProjectView } from "@/engine/projects/project";
import { attachmentUrl } from "@/engine/turn/to-chat-message";
import { requireConversation } from "@/lib/chat/require-conversation";
import { toFilePart } from "@/lib/chat/user-parts";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";

type Words = Pick<Project, "name" | "instructions">;

export async function requireProject(scope: Scope, id: string): Promise<Project> {
  const project = await findProject(scope, id);
  if (!project) throw notFound("project");
  return project;
}

function toView({ files, ...project }: Project): ProjectView {
  return {
    ...project,
    files: files.map(({ type: _type, attachmentId: id, ...file }) => ({
      id,
      ...file,
      url: attachmentUrl(id),
    })),
  };
}

/** Both go into every prompt, so neither may hold a key. */
async function withoutSecrets(user: UserRuntime, change: Change, words: Words): Promise<Words> {
  const { redact } = await resolveSlots(user.runtime, change);
  return { name: redact(words.name), instructions: redact(words.instructions) };
}

export const listProjects = (user: UserRuntime): Promise<ProjectSummary[]> => listProjectSummaries(user);

export const readProject = async (user: UserRuntime, id: string) => toView(await requireProject(user, id));

export function createProject(user: UserRuntime, words: Words): Promise<ProjectView> {
  return user.change(async (change) => {
    if ((await listProjectSummaries(change)).length >= LIMITS.projects)
      throw new AppError("invalid", `You can have ${LIMITS.projects} projects. Delete one first.`);
    const project = { id: randomUUID(), ...(await withoutSecrets(user, change, words)), files: [] };
    insertProject(change, project);
    change.audit(decision("project.created", { refs: [project.id] }));
    return toView(project);
  });
}

function changeProject(
  user: UserRuntime,
  id: string,
  edit: (project: Project, change: Change) => Promise<Partial<Project>>,
): Promise<ProjectView> {
  return user.change(async (change) => {
    const before = await requireProject(change, id);
    const project = { ...before, ...(await edit(before, change)) };
    const changed = (["name", "instructions", "files"] as const).filter(
      (key) => project[key] !== before[key],
    );
    saveProject(change, project);
    if (changed.length > 0) change.audit(decision("project.changed", { refs: [id], facts: { changed } }));
    return toView(project);
  });
}

export const updateProject = (user: UserRuntime, id: string, patch: Partial<Words>) =>
  changeProject(user, id, ({ name, instructions }, change) =>
    withoutSecrets(user, change, {
      name: patch.name ?? name,
      instructions: patch.instructions ?? instructions,
    }),
  );

export const addProjectFiles = (user: UserRuntime, id: string, attachmentIds: string[]) =>
  changeProject(user, id, async ({ files }, change) => {
    const fresh = [...new Set(attachmentIds)].filter(
      (each) => !files.some((file) => file.attachmentId === each),
    );
    if (files.length + fresh.length > LIMITS.projectFiles)
      throw new AppError("invalid", `A project holds ${LIMITS.projectFiles} files. Remove one first.`);
    const found = await Promise.all(fresh.map((each) => findAttachment(change, each)));
    const added = found.filter((attachment) => attachment !== undefined).map(toFilePart);
    if (added.length < fresh.length) throw notFound("attachment");
    return { files: [...files, ...added] };
  });

/** Its copy in the workspace stays, since the agent may have worked on it. */
export const removeProjectFile = (user: UserRuntime, id: string, fileId: string) =>
  changeProject(user, id, async ({ files }) => {
    const left = files.filter(({ attachmentId }) => attachmentId !== fileId);
    if (left.length === files.length) throw notFound("file");
    return { files: left };
  });

/** Its conversations stay, in no project. */
export async function deleteProject(user: UserRuntime, id: string): Promise<void> {
  await user.change(async (change) => {
    await requireProject(change, id);
    removeProject(change, id);
    change.audit(decision("project.deleted", { refs: [id] }));
  });
}

/** Into a project or, with null, out of one. It tells from the conversation's next turn on. */
export async function moveConversation(
  user: UserRuntime,
  id: string,
  projectId: string | null,
): Promise<void> {
  await user.change(async (change) => {
    const conversation = await requireConversation(change, id);
    if (projectId) await requireProject(change, projectId);
    if (conversation.projectId === projectId) return;
    setProject(change, id, projectId);
    change.audit(decision("conversation.moved", { conversationId: id, facts: { into: projectId } }));
  });
}
