import { readOwnersSettings } from "@/db/stores/members";
import { readMailSettings } from "@/lib/mailer/mailer";
import type { Runtime } from "@/lib/runtime/runtime";

/** How a stranger gets an account: not at all, by a link that is mailed to them, or at once. */
export async function signUpMode({ config, database }: Runtime): Promise<"closed" | "by-mail" | "at-once"> {
  if (!(await readOwnersSettings(database.db)).openSignUp) return "closed";
  return readMailSettings(config.env) ? "by-mail" : "at-once";
}
