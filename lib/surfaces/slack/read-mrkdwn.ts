import { mentionOf } from "../wire/reading";

const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };
const REFERENCE = /<([^<>|]+)(?:\|([^<>]*))?>/g;
const MOST_LOOK_UPS = 20;

function readReference(target: string, label: string | undefined, names: Map<string, string>): string {
  const rest = target.slice(1);
  if (target.startsWith("@")) return mentionOf(label || names.get(rest) || rest);
  if (target.startsWith("#")) return `#${label || rest}`;
  if (target.startsWith("!")) return label || `@${rest}`;
  if (!label) return target;
  // Slack makes a link of "example.com" by itself, also in code, so the label is what was typed.
  return [target, target.replace(/^(https?:\/\/|mailto:|tel:)/, "")].includes(label)
    ? label
    : `[${label}](${target})`;
}

/** Slack's links, mentions and entities, as Markdown. Emphasis stays as it was typed. */
export async function readMrkdwn(text: string, nameOf: (userId: string) => Promise<string>): Promise<string> {
  const ids = [...new Set(text.match(/(?<=<@)\w+(?=>)/g))].slice(0, MOST_LOOK_UPS);
  const names = new Map(await Promise.all(ids.map(async (id) => [id, await nameOf(id)] as const)));
  return text
    .replace(REFERENCE, (_, target, label) => readReference(target, label, names))
    .replace(/&(amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity);
}
