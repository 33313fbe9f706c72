import type { SkillDocument } from "./skill";

/** A SKILL.md with only the keys of agentskills.io, quoted so that readers of YAML 1.1 get text too. */
export async function writeSkill({ name, description, fields, body }: SkillDocument): Promise<string> {
  const { stringify } = await import("yaml");
  const { license, compatibility, allowedTools, metadata } = fields;
  const front = {
    ...{ name, description, license, compatibility },
    "allowed-tools": allowedTools,
    metadata: Object.keys(metadata).length > 0 ? metadata : undefined,
  };
  return `---\n${stringify(front, { compat: "yaml-1.1", lineWidth: 0, blockQuote: false })}---\n\n${body}\n`;
}
