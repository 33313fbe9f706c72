import { z } from "zod";
import { AppError } from "@/engine/errors";
import { guidanceOf } from "@/engine/guidance/guidance";
import { barredSkills, refusalOf } from "@/engine/resolver/bar";
import { describeSkill } from "@/engine/skills/bring-skills";
import { searchCatalogue } from "@/engine/skills/catalogue";
import { SKILL_TOOLS } from "@/engine/skills/skill";
import { isByNameOnly } from "@/engine/skills/triggers";
import { clipLine } from "@/engine/text/clip";
import { readCatalogue } from "@/lib/skills/catalogue";
import { copyToWorkspace, requireInForce } from "@/lib/skills/in-force";
import { skillName } from "@/lib/skills/schemas";
import { defineTool, type ToolContext } from "../context";

const RESULTS = 8;
const NAMES_LISTED = 60;

const named = z.object({ name: skillName });

export const searchSkills = defineTool({
  name: SKILL_TOOLS.search,
  description: "Search the user's approved skills: saved instructions for tasks that recur.",
  input: z.object({ query: z.string().min(1).max(400) }),
  effect: "read",
  isOn: ({ skills }) => skills,
  summarize: ({ query }) => `Look for a skill: ${query}`,

  async run({ query }, { user, resolution }) {
    const barred = barredSkills(resolution);
    const catalogue = { ...(await readCatalogue(user)), barred };
    const found = searchCatalogue(catalogue, query).slice(0, RESULTS);
    if (found.length > 0) {
      const lines = found.map(({ name, description }) => `- ${name}: ${clipLine(description, 400)}`);
      return {
        text: `${SKILL_TOOLS.use} gives a skill's instructions.\n${lines.join("\n")}`,
        reveals: [SKILL_TOOLS.use],
      };
    }
    const names = catalogue.usable
      .flatMap(({ name, byNameOnly }) => (byNameOnly || barred.has(name) ? [] : name))
      .slice(0, NAMES_LISTED);
    return {
      text: `No approved skill matches.${names.length > 0 ? ` There are: ${names.join(", ")}.` : ""}`,
    };
  },
});

async function requireUsable(name: string, { user, answerSoFar, resolution }: ToolContext) {
  const barred = barredSkills(resolution).get(name);
  if (barred) throw new AppError("forbidden", refusalOf(barred));
  const row = await requireInForce(user, name);
  const wasCalled = guidanceOf(answerSoFar())?.skills?.brought.some((skill) => skill.name === name);
  if (isByNameOnly(row.fields.metadata) && !wasCalled) {
    throw new AppError("forbidden", `This skill is used only when the user's message starts with /${name}.`);
  }
  return row;
}

export const useSkill = defineTool({
  name: SKILL_TOOLS.use,
  description: "Read the instructions of an approved skill, by its name, in order to follow them.",
  input: named,
  effect: "read",
  outputChars: 16_000,
  isOn: ({ skills }) => skills,
  summarize: ({ name }) => `Read the skill ${name}`,

  async run({ name }, context) {
    const row = await requireUsable(name, context);
    const files = row.files.length;
    return {
      text: describeSkill({ ...row, name, files }),
      reveals: files > 0 ? [SKILL_TOOLS.copyFiles] : undefined,
    };
  },
});

export const copySkillFiles = defineTool({
  name: SKILL_TOOLS.copyFiles,
  description: "Put the scripts and references that come with an approved skill into the workspace.",
  input: named,
  effect: "write",
  isOn: ({ skills }) => skills,
  summarize: ({ name }) => `Copy the files of the skill ${name}`,

  async run({ name }, context) {
    const row = await requireUsable(name, context);
    if (row.files.length === 0) return { text: "This skill has no files." };
    await context.requireRoom?.(row.files.reduce((sum, { size }) => sum + size, 0));
    const folder = await copyToWorkspace(context.user, await context.workspace(), name, row);
    const heading = `The skill's own folder, whatever its text calls it, is ${folder}/. It holds:`;
    return { text: [heading, ...row.files.map(({ path }) => path)].join("\n") };
  },
});
