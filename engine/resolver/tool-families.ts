import type { Permission } from "@/engine/connections/connection";
import type { Tool } from "@/engine/tools/tool";
import type { Capability } from "./catalogue";

type Classified = Pick<Tool<never>, "capability" | "effect" | "needs">;

/** A tool that nobody has classified is private, like any other that is not known to be safe in a room. */
export const familyOf = ({ capability }: Pick<Classified, "capability">): Capability => capability ?? "other";

export const familyFor = (permission: Permission): Capability =>
  permission.startsWith("mail.") ? "mail" : permission.startsWith("drive.") ? "drive" : "github";

/** Its own family, and those that it would be a way into. All of them must be permitted. */
export function familiesOf(tool: Classified): Capability[] {
  const families = [familyOf(tool)];
  if (tool.effect === "write") families.push("filesystem");
  if (tool.needs) families.push(familyFor(tool.needs));
  return families;
}
