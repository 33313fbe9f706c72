import { z } from "zod";
import { route } from "@/lib/http/route";
import { createSkill } from "@/lib/skills/author";
import { addedSkill, newSkill, skillReply } from "@/lib/skills/schemas";
import { listSkills } from "@/lib/skills/skills";

export const GET = route(
  { summary: "List your skills, by name", reply: z.object({ skills: z.array(skillReply) }) },
  async (caller) => ({ skills: await listSkills(caller) }),
);

export const POST = route(
  { summary: "Write a skill, which is pending until you approve it", body: newSkill, reply: addedSkill },
  (caller, { body }) => createSkill(caller, body),
);
