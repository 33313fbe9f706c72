import { own, theirs, upload } from "../calls";

export function skillsCases(first) {
  const skill = { id: first.skill };
  const skillVersion = { ...skill, version: "1" };
  const skillWords = { description: "Mine", instructions: "Mine" };

  return {
    "GET /api/skills": own(),
    "POST /api/skills": own({ input: { name: "mine", ...skillWords } }),
    "POST /api/skills/import": own({ form: upload("SKILL.md", "---\nname: imported\n---\nMine") }),
    "GET /api/skills/export": own(),
    "GET /api/skills/[id]": theirs({ params: skill }),
    "DELETE /api/skills/[id]": theirs({ params: skill }),
    "POST /api/skills/[id]/deprecate": theirs({ params: skill }),
    "GET /api/skills/[id]/export": [
      theirs({ params: skill }),
      theirs({ params: skill, query: { version: "1" } }),
    ],
    "GET /api/skills/[id]/versions/[version]": theirs({ params: skillVersion }),
    "DELETE /api/skills/[id]/versions/[version]": theirs({ params: skillVersion }),
    "POST /api/skills/[id]/versions/[version]/approve": theirs({ params: skillVersion }),
    "POST /api/skills/[id]/versions/[version]/revise": theirs({ params: skillVersion, input: skillWords }),
    "GET /api/skills/[id]/versions/[version]/file": theirs({
      params: skillVersion,
      query: { path: "notes.txt" },
    }),
    "action createSkillAction": own({ input: { name: "mine-too", ...skillWords } }),
    "action reviseSkillAction": theirs({ input: { ...skillVersion, ...skillWords } }),
    "action approveSkillAction": theirs({ input: skillVersion }),
    "action deprecateSkillAction": theirs({ input: skill }),
    "action deleteSkillAction": theirs({ input: skill }),
    "action deleteSkillVersionAction": theirs({ input: skillVersion }),
    "action reviewSkillFileAction": theirs({ input: { ...skillVersion, path: "notes.txt" } }),
    "action listCallableSkillsAction": own(),
    "page /account/skills": own(),
    "page /account/skills/new": own(),
    "page /account/skills/[id]": theirs({ params: skill }),
    "page /account/skills/[id]/edit": theirs({ params: skill }),
  };
}
