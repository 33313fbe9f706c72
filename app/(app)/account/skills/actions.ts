"use server";

import { z } from "zod";
import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";
import { createSkill, reviseSkill } from "@/lib/skills/author";
import { listCallable } from "@/lib/skills/catalogue";
import { approveSkill, deleteSkill, deleteVersion, deprecateSkill } from "@/lib/skills/decide";
import { reviewFile } from "@/lib/skills/review";
import { fileQuery, newSkill, skillText, versionParams } from "@/lib/skills/schemas";

export const createSkillAction = action({ input: newSkill }, createSkill);

export const reviseSkillAction = action(
  { input: versionParams.extend(skillText.shape) },
  (caller, { id, version, ...text }) => reviseSkill(caller, { id, version }, text),
);

export const approveSkillAction = action({ input: versionParams }, approveSkill);

export const deprecateSkillAction = action({ input: idParams }, (caller, { id }) =>
  deprecateSkill(caller, id),
);

export const deleteSkillAction = action({ input: idParams }, (caller, { id }) => deleteSkill(caller, id));

export const deleteSkillVersionAction = action({ input: versionParams }, deleteVersion);

export const reviewSkillFileAction = action(
  { input: versionParams.extend(fileQuery.shape) },
  (caller, { path, ...ref }) => reviewFile(caller, ref, path),
);

export const listCallableSkillsAction = action({ input: z.void() }, listCallable);
