export const SKILLS_PAGE = "/account/skills";

export const skillPage = (id: string, version?: number) =>
  `${SKILLS_PAGE}/${id}${version ? `?version=${version}` : ""}`;

/** For the chat, which knows a skill only by its name. */
export const namedSkillPage = (name: string) => `${SKILLS_PAGE}?name=${encodeURIComponent(name)}`;
