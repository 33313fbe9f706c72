import { route } from "@/lib/http/route";
import { importReply } from "@/lib/skills/schemas";
import { uploadSkills } from "@/lib/skills/upload-skills";

export const POST = route(
  {
    summary: "Import skills, which are pending until you approve them",
    description:
      "Each `file` is a SKILL.md, a zip, or one file of a folder, with its path as its name. " +
      "A skill that cannot be read is listed in `failed`; if none can, the reply is 422.",
    upload: "file",
    reply: importReply,
  },
  (caller, { request }) => uploadSkills(caller, request),
);
