import type { Holder, User } from "@/db/stores/users";
import { violatedConstraint } from "@/db/violated-constraint";
import { AppError, type ErrorCode, isAppError } from "@/engine/errors";
import { SUSPENDED } from "@/engine/model/standing";

/** A redirect carries a refusal's name and never its words, so no link can put its own text on a page. */
const REFUSALS = {
  "link-closed": ["not_found", "This link has been used, has expired or was revoked."],
  "email-taken": ["conflict", "There is already an account with that email."],
  "identity-taken": ["conflict", "That account is already linked to somebody here."],
  "not-linked": [
    "forbidden",
    "That account is not linked to anybody here. Ask the owner for an invitation, or sign in another way and link it under Account.",
  ],
  unverified: [
    "forbidden",
    "That account has no verified email. Verify it with the provider, or use a password.",
  ],
  "signed-out": [
    "unauthenticated",
    "You were signed out before the account was linked. Sign in and try again.",
  ],
  suspended: ["forbidden", SUSPENDED],
  "sign-up-closed": ["forbidden", "Sign-up is closed. Ask the owner for an invitation."],
  "too-many": ["rate_limited", "There have been too many sign-ups today. Try again tomorrow."],
  CredentialsSignin: ["unauthenticated", "The email or the password is wrong."],
} as const satisfies Record<string, [ErrorCode, string]>;

type Refusal = keyof typeof REFUSALS;
const NAMES = Object.keys(REFUSALS) as Refusal[];

const BY_CONSTRAINT: Record<string, Refusal> = {
  users_email_unique: "email-taken",
  users_one_owner: "link-closed",
  identities_one_holder: "identity-taken",
};

export function refusal(name: Refusal): AppError {
  const [code, message] = REFUSALS[name];
  return new AppError(code, message);
}

export function unlessSuspended({ user, suspended }: Holder): User {
  if (suspended) throw refusal("suspended");
  return user;
}

/** Leaves uniqueness to the database, which alone can judge a race, and puts its verdict in words. */
export function refuseDuplicate(error: unknown): never {
  const name = BY_CONSTRAINT[violatedConstraint(error) ?? ""];
  throw name ? refusal(name) : error;
}

export function nameOfRefusal(error: unknown): Refusal | undefined {
  if (!isAppError(error)) return undefined;
  return error.code === "rate_limited"
    ? "too-many"
    : NAMES.find((name) => REFUSALS[name][1] === error.message);
}

/** The words for the `error` in a page's address: one of ours, or one of next-auth's. */
export function explainRefusal(error: unknown): string | undefined {
  if (error === undefined) return undefined;
  const name = NAMES.find((each) => each === error);
  return name
    ? REFUSALS[name][1]
    : "Signing in was cancelled or did not finish. Try again; the server's log has the details.";
}
