import { z } from "zod";

export const SHORTEST_PASSWORD = 8;
const LONGEST_PASSWORD = 256;

/** What a browser's email field accepts. */
export const email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(z.regexes.html5Email, "must be an address such as name@example.com");

export const password = z.string().max(LONGEST_PASSWORD, `must be at most ${LONGEST_PASSWORD} characters`);
export const newPassword = password.min(
  SHORTEST_PASSWORD,
  `must be at least ${SHORTEST_PASSWORD} characters`,
);
export const credentials = z.object({ email, password });
export type Credentials = z.output<typeof credentials>;

/** From an authenticator app, or a recovery code. */
export const code = z.string().max(64);

/** Each is needed if the account has one. */
export const proof = z.object({ password: password.default(""), code: code.default("") });
export type Proof = z.output<typeof proof>;

export const linkToken = z.string().max(128);

/** A set-up link, an invitation or open sign-up: its page, and the secret in its address. */
export const entryLink = z.object({ kind: z.enum(["setup", "invitation", "sign-up"]), token: linkToken });
export type EntryLink = z.output<typeof entryLink>;

export const providerId = z.enum(["google", "github", "oidc"]);
export type ProviderId = z.output<typeof providerId>;

const name = z.string().trim().min(1, "must not be empty").max(80, "must be at most 80 characters");
export const newToken = z.object({ name });
export const newInvitation = z.object({
  name: name.default("Invitation"),
  days: z.int().min(1).max(30).default(7),
});
