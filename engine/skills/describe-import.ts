import type { AddedSkill } from "./views";

/** What an import came to, in one or two sentences. */
export function describeImport(skills: readonly AddedSkill[]): string {
  const count = (wanted: AddedSkill["result"], one: string, many: string) => {
    const total = skills.filter(({ result }) => result === wanted).length;
    return total > 0 ? [`${total} ${total === 1 ? one : many}`] : [];
  };
  const waiting = [
    ...count("added", "new skill", "new skills"),
    ...count("new_version", "new version", "new versions"),
  ];
  return [
    ...(waiting.length > 0 ? [`Imported ${waiting.join(" and ")}, for you to read and approve.`] : []),
    ...count("unchanged", "skill was here already.", "skills were here already."),
  ].join(" ");
}
