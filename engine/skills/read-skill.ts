import { AppError } from "@/engine/errors";
import { isMap } from "@/engine/is-map";
import { cleanText } from "@/engine/text/clean-text";
import { clipLine } from "@/engine/text/clip";
import { readFrontMatter } from "./front-matter";
import { toSkillName } from "./name";
import { SKILL_LIMITS, type SkillDocument, type SkillFields } from "./skill";

const STANDARD_KEYS = ["name", "description", "license", "compatibility", "allowed-tools", "metadata"];

const asText = (value: unknown) => cleanText(typeof value === "string" ? value : JSON.stringify(value ?? ""));
const asLine = (value: unknown) => (value == null ? "" : asText(value).replace(/\s+/g, " ").trim());

const withPlainNewlines = (text: string) => cleanText(text).replace(/\r\n?/g, "\n");

/** Without the blank lines around it. Its first line keeps its indentation, which Markdown reads. */
export const toSkillBody = (text: string) =>
  withPlainNewlines(text)
    .trimEnd()
    .replace(/^\s*\n/, "");

function nameOf(written: string, folder: string | undefined, warnings: string[]): string {
  const name = toSkillName(written) || toSkillName(folder ?? "");
  if (!name)
    throw new AppError("invalid", "It has no name. Add a line such as name: my-skill to its front matter.");
  if (!toSkillName(written)) warnings.push(`It has no name, so it is named after its folder: ${name}.`);
  else if (name !== written) warnings.push(`Its name does not fit the format, and became ${name}.`);
  else if (folder && folder !== name) warnings.push("Its name differs from its folder's. The name is used.");
  return name;
}

function descriptionOf(written: string, body: string, warnings: string[]): string {
  if (written) return written;
  const lines = body.split("\n").filter((line) => /\p{L}/u.test(line));
  const first = lines.find((line) => !line.startsWith("#")) ?? lines[0];
  if (!first)
    throw new AppError("invalid", "It has neither a description nor instructions. It may be cut off.");
  warnings.push("It has no description, so the first line of its text stands in.");
  return clipLine(first, 300);
}

/** The format allows only text in `metadata`, and no other keys beside it. Lists and maps are kept as JSON. */
function metadataOf(values: Map<string, unknown>, warnings: string[]): Map<string, string> {
  const given = values.get("metadata");
  const own: [string, unknown][] = isMap(given) ? Object.entries(given) : given ? [["metadata", given]] : [];
  const metadata = new Map(own.map(([key, value]) => [cleanText(key), asText(value)]));
  const others = [...values].filter(([key]) => !STANDARD_KEYS.includes(key));
  for (const [key, value] of others)
    metadata.set(cleanText(metadata.has(key) ? `top-${key}` : key), asText(value));
  if (others.length > 0) {
    const keys = clipLine(cleanText(others.map(([key]) => key).join(", ")), 200);
    warnings.push(`Keys that the format does not have are kept under metadata: ${keys}.`);
  }
  return metadata;
}

/** Reads a SKILL.md however it bends the format, and gives one that keeps to it. `folder` is the name of the one that held it. */
export async function readSkill(
  text: string,
  folder?: string,
): Promise<{ document: SkillDocument; warnings: string[] }> {
  if (!text.trim()) throw new AppError("invalid", "It is empty.");
  const { values, warnings, ...rest } = await readFrontMatter(withPlainNewlines(text));
  const body = toSkillBody(rest.body);
  if (body.length > SKILL_LIMITS.bodyChars) {
    const most = SKILL_LIMITS.bodyChars.toLocaleString("en");
    throw new AppError(
      "too_large",
      `Its text is longer than ${most} characters. Move some into files beside it.`,
    );
  }
  const name = nameOf(asLine(values.get("name")), folder, warnings);
  const metadata = metadataOf(values, warnings);
  const within = (key: string, line: string, most: number) => {
    if (line.length <= most) return line;
    metadata.set(`full-${key}`, line);
    warnings.push(`Its ${key} is cut to ${most} characters. The whole is kept under metadata.`);
    return clipLine(line, most);
  };

  const wholeDescription = descriptionOf(asLine(values.get("description")), body, warnings);
  const description = within("description", wholeDescription, SKILL_LIMITS.descriptionChars);
  const compatibility = within(
    "compatibility",
    asLine(values.get("compatibility")),
    SKILL_LIMITS.compatibilityChars,
  );
  const fields: SkillFields = {
    license: asLine(values.get("license")) || undefined,
    compatibility: compatibility || undefined,
    allowedTools: asLine([values.get("allowed-tools")].flat().map(asLine).join(" ")) || undefined,
    metadata: Object.fromEntries(metadata),
  };
  if (fields.allowedTools) warnings.push("Its allowed-tools is kept as text. A skill grants no permission.");
  if (!body) warnings.push("It has no instructions after its front matter.");
  return { document: { name, description, fields, body }, warnings };
}
