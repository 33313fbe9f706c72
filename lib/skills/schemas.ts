import { z } from "zod";
import { toSkillName } from "@/engine/skills/name";
import { PROVENANCES, SKILL_LIMITS, SKILL_STATUSES } from "@/engine/skills/skill";
import { cleanText } from "@/engine/text/clean-text";
import { idParams, instant } from "@/lib/http/common-schemas";

const words = (most: number) =>
  z.string({ error: "must be text" }).max(most, `must be at most ${most.toLocaleString("en")} characters`);

const line = (most: number) =>
  words(most)
    .overwrite((text) => cleanText(text).replace(/\s+/g, " ").trim())
    .min(1, "cannot be empty");

const phrases = z.array(line(100)).max(50, "may hold at most 50");

export const skillName = words(200).overwrite(toSkillName).min(1, "needs a letter or a digit");

export const skillText = z.object({
  description: line(SKILL_LIMITS.descriptionChars).describe("What it does, and when to use it"),
  instructions: words(SKILL_LIMITS.bodyChars).regex(/\S/, "cannot be empty").describe("Markdown"),
  keywords: phrases.optional().describe("Phrases that bring it into a turn"),
  domains: phrases.optional().describe("Web sites, file endings and project names that do"),
  meaning: z.boolean().optional().describe("Whether a request that fits its description does"),
});

export const newSkill = z.object({ name: skillName, ...skillText.shape });

const versionNumber = z.coerce
  .number<number | string>({ error: "must be a version's number" })
  .int()
  .min(1)
  .max(1_000_000);

export const versionParams = idParams.extend({ version: versionNumber });
export const versionQuery = z.object({ version: versionNumber.optional() });
export const fileQuery = z.object({ path: z.string().max(SKILL_LIMITS.pathChars) });

const named = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  status: z.enum(SKILL_STATUSES),
});

export const addedSkill = named.extend({
  version: z.int(),
  result: z
    .enum(["added", "new_version", "unchanged"])
    .describe("A new version is pending, whatever `status` is"),
  warnings: z.array(z.string()),
});

export const importReply = z.object({
  skills: z.array(addedSkill),
  failed: z.array(z.object({ path: z.string(), reason: z.string() })),
});

export const skillReply = named.extend({
  provenance: z.enum(PROVENANCES),
  approvedVersion: z.int().nullable().describe("In force, unless the skill is deprecated"),
  pendingVersion: z.int().nullable().describe("The newest version, if it has never been approved"),
  uses: z.int(),
  lastUsedAt: instant.nullable(),
});

const versionHead = z.object({
  version: z.int(),
  provenance: z.enum(PROVENANCES),
  source: z.string().nullable().describe("Its path in what was imported"),
  conversationId: z.string().nullable().describe("Where the agent proposed it"),
  untrusted: z.boolean().describe("That conversation had read outside content"),
  approvedAt: instant.nullable(),
  createdAt: instant,
});

export const skillWithVersions = skillReply.extend({ versions: z.array(versionHead) });

export const versionReply = versionHead.extend({
  description: z.string(),
  instructions: z.string(),
  text: z.string().describe("The whole SKILL.md"),
  triggers: z.object({ meaning: z.boolean(), keywords: z.array(z.string()), domains: z.array(z.string()) }),
  warnings: z.array(z.string()),
  comparedWith: z.int().nullable().describe("The approved version, or else the one before this"),
  changes: z.array(z.object({ change: z.enum(["same", "added", "removed"]), text: z.string() })),
  files: z.array(
    z.object({
      path: z.string(),
      size: z.int(),
      sha256: z.string(),
      change: z.enum(["same", "added", "changed", "removed"]),
    }),
  ),
});
