import { AppError } from "@/engine/errors";
import { namesRole, type SpokenTurn } from "./transcript";

/** "Ana: …", "**Ana:** …", and "ChatGPT said:" as a chat page copies it. A messenger puts the time first. */
const LABEL =
  /^ {0,3}(?:\u200e?\[[^\]\n]{1,30}\] |\d[\d./-]{5,10},? \d\d?[:.]\d\d(?:\s[AP]\.?\s?M\.?)? - )?(?:\*\*)?(\p{L}[\p{L}\p{N}._'-]{0,29}(?: (?!said\b)[\p{L}\p{N}._'-]{1,30}){0,2})(?: said)?(?:\*\*)?(?::(?!\/\/)|：)(?:\*\*)? ?/iu;
const MYSELF = /^(?:you|me)$/i;

function labelsOf(lines: readonly string[]) {
  let fenced = false;
  return lines.map((line) => {
    if (line.trimStart().startsWith("```")) fenced = !fenced;
    const [whole, name] = (fenced ? null : LABEL.exec(line)) ?? [];
    if (!whole || !name) return undefined;
    const actor = MYSELF.test(name) ? "user" : namesRole(name) ? name.toLowerCase() : name;
    return { actor, length: whole.length };
  });
}

/** "Note:" within an answer is no speaker. One has a role's name, is among the first two, or speaks twice. */
function speakersAmong(actors: readonly string[]): Set<string> {
  const roles = new Set(actors.filter(namesRole));
  if (roles.size > 1) return roles;
  const seen = new Set<string>();
  const again = actors.filter((actor) => seen.size === seen.add(actor).size);
  return new Set([...roles, ...[...seen].slice(0, 2), ...again]);
}

/** The turns of a pasted conversation, each of which begins with its speaker's name and a colon. */
export function parseTranscript(pasted: string): SpokenTurn[] {
  const lines = pasted.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const labels = labelsOf(lines);
  const speakers = speakersAmong(labels.flatMap((label) => label?.actor ?? []));
  const turns: { actor: string; lines: string[] }[] = [];
  for (const [at, line] of lines.entries()) {
    const label = labels[at];
    if (label && speakers.has(label.actor))
      turns.push({ actor: label.actor, lines: [line.slice(label.length)] });
    else turns.at(-1)?.lines.push(line);
  }
  if (turns.length === 0)
    throw new AppError(
      "invalid",
      'No speaker was found. Begin each turn with a name and a colon, as in "User: Hello".',
    );
  return turns.map(({ actor, lines }) => ({ actor, text: lines.join("\n").trim() }));
}
