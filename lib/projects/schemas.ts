import { z } from "zod";
import { LIMITS } from "@/engine/limits";
import { projectId } from "@/lib/chat/schemas";

const name = z.string().trim().min(1, "must not be empty").max(100, "must be at most 100 characters");
const most = LIMITS.projectInstructionChars;
const instructions = z.string().max(most, `must be at most ${most.toLocaleString("en")} characters`);

export const projectParams = z.object({ id: projectId });
export const projectFileParams = projectParams.extend({ fileId: z.string().max(128) });
export const newProject = z.object({ name, instructions: instructions.default("") });
export const projectPatch = z.strictObject({ name: name.optional(), instructions: instructions.optional() });
export const projectFiles = z.object({
  attachmentIds: z
    .array(z.string().max(128))
    .min(1)
    .max(LIMITS.projectFiles)
    .describe("From POST /api/attachments"),
});

const named = z.object({ id: z.string(), name: z.string() });
const file = z.object({
  id: z.string(),
  filename: z.string(),
  mediaType: z.string(),
  size: z.int(),
  path: z.string().describe("Its copy in the workspace"),
  url: z.string(),
});

export const projectReply = named.extend({ instructions: z.string(), files: z.array(file) });
export const projectList = z.object({
  projects: z.array(named.extend({ conversationCount: z.int(), fileCount: z.int() })),
});
