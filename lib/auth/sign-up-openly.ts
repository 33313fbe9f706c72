import { randomUUID } from "node:crypto";
import { findEmailLink, takeEmailLink } from "@/db/stores/email-links";
import { readOwnersSettings } from "@/db/stores/members";
import { insertUser, type User } from "@/db/stores/users";
import { decision } from "@/engine/audit/decision";
import { newcomerTerms } from "@/engine/members/terms";
import type { Runtime } from "@/lib/runtime/runtime";
import { sha256 } from "@/lib/secrets/digest";
import { type Applicant, prepareMethod } from "./applicant";
import { guessSource } from "./limit-guesses";
import { refusal, refuseDuplicate } from "./refusals";
import { signUpMode } from "./sign-up-mode";
import { DAY_SECONDS, takeTries } from "./tries";

const FROM_ONE_ADDRESS = 5;

/** A stranger's sign-up. `token` is of the link that was mailed to them, and empty where none is needed. */
export async function signUpOpenly(
  runtime: Runtime,
  headers: Headers,
  token: string,
  applicant: Applicant,
): Promise<User> {
  const { database } = runtime;
  const { email } = applicant;
  const [mode, settings] = await Promise.all([signUpMode(runtime), readOwnersSettings(database.db)]);
  if (mode === "closed") throw refusal("sign-up-closed");
  // A provider has verified its email itself.
  const hash = mode === "by-mail" && "password" in applicant ? sha256(token) : undefined;
  if (hash && (await findEmailLink(database.db, "sign-up", hash)) !== email) throw refusal("link-closed");

  const aDay = { seconds: DAY_SECONDS };
  // A failure counts against its address too, which bounds what it can learn of the emails that are taken.
  const source = `sign-ups-from:${guessSource(headers, runtime.config)}`;
  await takeTries(runtime, {
    ...aDay,
    source,
    limit: FROM_ONE_ADDRESS,
    of: "sign-ups a day from one address",
  });
  const giveBack = await takeTries(runtime, {
    ...aDay,
    source: "sign-ups",
    limit: settings.signUpsPerDay,
    of: "sign-ups a day on this server",
  });
  try {
    const storeMethod = await prepareMethod(applicant);
    const terms = { asStranger: newcomerTerms(settings) };
    return await database.change(randomUUID(), async (change): Promise<User> => {
      if (hash && !(await takeEmailLink(change, "sign-up", hash))) throw refusal("link-closed");
      insertUser(change, { email, role: "member", terms });
      change.audit(decision("account.signed_up"));
      storeMethod(change);
      return { id: change.userId, email, role: "member" };
    });
  } catch (error) {
    await giveBack();
    return refuseDuplicate(error);
  }
}
