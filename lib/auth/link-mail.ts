import { randomUUID } from "node:crypto";
import type { LinkPurpose } from "@/db/stores/email-links";
import {
  claimMailRequests,
  deleteMailRequest,
  insertMailRequest,
  type MailRequest,
} from "@/db/stores/mail-requests";
import { takeAttempt } from "@/db/stores/sign-in-attempts";
import { findByEmail } from "@/db/stores/users";
import { AppError } from "@/engine/errors";
import { MINUTE_MS } from "@/engine/time-zone";
import { type Mail, readMailSettings, sendMail } from "@/lib/mailer/mailer";
import type { Runtime } from "@/lib/runtime/runtime";
import { sha256 } from "@/lib/secrets/digest";
import { LINK_MINUTES, makeEmailLink } from "./email-links";
import { guessSource } from "./limit-guesses";
import { refusal } from "./refusals";
import { signUpMode } from "./sign-up-mode";
import { HOUR_SECONDS, takeTries } from "./tries";

const TO_ONE_EMAIL = { limit: 3, seconds: HOUR_SECONDS };
const AT_ONCE = 5;
const MOST_TRIES = 4;
const RETRY_MS = 2 * MINUTE_MS;

/** It does not look whether the email has an account, so neither its reply nor its timing can tell. */
export async function requestLink(runtime: Runtime, headers: Headers, purpose: LinkPurpose, email: string) {
  const { db } = runtime.database;
  if (!readMailSettings(runtime.config.env))
    throw new AppError("not_configured", "This server sends no mail. Ask its owner for a link.");
  if (purpose === "sign-up" && (await signUpMode(runtime)) === "closed") throw refusal("sign-up-closed");
  const source = `mails-from:${guessSource(headers, runtime.config)}`;
  await takeTries(runtime, {
    source,
    limit: 10,
    seconds: HOUR_SECONDS,
    of: "mails an hour from one address",
  });
  // Refusing would tell that somebody else has asked. The earlier mails are in that inbox.
  if ((await takeAttempt(db, `mails-to:${sha256(email)}`, TO_ONE_EMAIL)) > 0) return;
  await insertMailRequest(db, { id: randomUUID(), purpose, email, dueAt: new Date(runtime.clock.now()) });
}

async function writeMail(runtime: Runtime, origin: string, request: MailRequest): Promise<Mail | undefined> {
  const { purpose, email } = request;
  const account = await findByEmail(runtime.database.db, email);
  const mail = (subject: string, ...paragraphs: string[]) => ({
    subject,
    text: `${[...paragraphs, "If you did not ask for this mail, you can ignore it."].join("\n\n")}\n`,
  });
  const withLink = async (subject: string, what: string) =>
    mail(
      subject,
      `To ${what}, open this link within ${LINK_MINUTES} minutes. It works once.`,
      origin + (await makeEmailLink(runtime, purpose, email)),
    );

  if (purpose === "sign-up") {
    if (!account) return withLink("Finish signing up for a0p", "choose a password and make your account");
    return mail(
      "You have an a0p account already",
      "Sign in, or reset your password, here:",
      `${origin}/sign-in`,
    );
  }
  if (!account || account.suspended) return undefined;
  if (account.passwordHash) return withLink("Reset your a0p password", "choose a new password");
  // A mailbox must not open an account that a provider or a token guards.
  return mail(
    "Your a0p account has no password",
    `There is none to reset. Sign in at ${origin} as you did before, or ask the server's owner for a link.`,
  );
}

/** A crash between sending and deleting sends a second mail, which does no harm. */
export async function sendLinkMail(runtime: Runtime, now: number): Promise<void> {
  const settings = readMailSettings(runtime.config.env);
  if (!settings) return;
  const { db } = runtime.database;
  const claimed = await claimMailRequests(db, new Date(now), new Date(now + RETRY_MS), AT_ONCE);
  await Promise.all(
    claimed.map(async (request) => {
      try {
        const mail = await writeMail(runtime, settings.origin, request);
        if (mail) await sendMail(settings, request.email, mail);
      } catch (error) {
        runtime.log(
          `Sending a ${request.purpose} mail failed (try ${request.tries} of ${MOST_TRIES})`,
          error,
        );
        if (request.tries < MOST_TRIES) return;
      }
      await deleteMailRequest(db, request.id);
    }),
  );
}
