import { randomUUID } from "node:crypto";
import { insertApiToken } from "@/db/stores/api-tokens";
import { insertSetupLink } from "@/db/stores/setup-links";
import { findOwner, insertUser } from "@/db/stores/users";
import { AppError } from "@/engine/errors";
import { readMailSettings } from "@/lib/mailer/mailer";
import type { Runtime } from "@/lib/runtime/runtime";
import { randomSecret, sha256 } from "@/lib/secrets/digest";
import { entryPath, ownerState } from "./entry-links";
import { readWebAddress } from "./origin";
import { readProviders } from "./provider-settings";

const SETUP_LINK_SECONDS = 24 * 3600;

/** Makes sure that there is an owner who can sign in, or a way to become one: the path of the set-up link. */
export async function prepareOwner(runtime: Runtime): Promise<string | undefined> {
  const { config, database } = runtime;
  // A mistake in these should stop the start, not somebody's sign-in.
  readProviders(config.env);
  readMailSettings(config.env);
  for (const name of ["AUTH_URL", "AUTH_GITHUB_API_URL"]) readWebAddress(config.env, name);

  if (config.ownerToken && !(await findOwner(database.db)))
    await createOwner(runtime, config.ownerToken.trim());
  if ((await ownerState(runtime)) === "ready") return undefined;
  const token = randomSecret();
  await insertSetupLink(database.db, sha256(token), SETUP_LINK_SECONDS);
  return entryPath({ kind: "setup", token });
}

async function createOwner({ database }: Runtime, token: string): Promise<void> {
  if (!/^[!-~]+$/.test(token)) {
    throw new AppError("invalid", "A0P_OWNER_TOKEN must be ASCII without spaces, as it is sent in a header.");
  }
  try {
    await database.change(randomUUID(), (change) => {
      insertUser(change, { email: "owner@localhost", role: "owner" });
      insertApiToken(change, { id: randomUUID(), name: "A0P_OWNER_TOKEN", hash: sha256(token) });
    });
  } catch (error) {
    // Another instance may have been quicker.
    if (!(await findOwner(database.db))) throw error;
  }
}
