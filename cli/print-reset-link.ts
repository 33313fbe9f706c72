import { findByEmail, findOwner } from "@/db/stores/users";
import { AppError } from "@/engine/errors";
import { LINK_MINUTES, makeEmailLink } from "@/lib/auth/email-links";
import { readWebAddress } from "@/lib/auth/origin";
import { dropSecondFactor } from "@/lib/auth/second-factor";
import { runtimeFor } from "@/lib/runtime/caller";
import { report } from "./bootstrap/progress";
import { runningServerUrl } from "./data-folder";
import { readSettings } from "./settings";
import { withRuntime } from "./with-runtime";

/** Prints nothing else on standard output, so that a script can capture it. */
export function printResetLink(email: string | undefined, { removeSecondFactor = false }): Promise<void> {
  return withRuntime(async (runtime) => {
    const { db } = runtime.database;
    const user = email ? (await findByEmail(db, email.trim().toLowerCase()))?.user : await findOwner(db);
    if (!user)
      throw new AppError(
        "not_found",
        email ? `No account has the email ${email}.` : "There is no owner yet.",
      );
    if (removeSecondFactor) {
      const wasOn = await dropSecondFactor(runtimeFor(runtime, user.id), "system");
      report(wasOn ? "The authenticator app is removed." : "That account has no authenticator app.");
    }
    const { dataDir, port } = readSettings(process.env);
    const address =
      readWebAddress(runtime.config.env, "AUTH_URL") ??
      (await runningServerUrl(dataDir)) ??
      `http://127.0.0.1:${port}`;
    report(`This link sets a new password for ${user.email}. It works once, within ${LINK_MINUTES} minutes.`);
    console.log(new URL(await makeEmailLink(runtime, "reset", user.email), address).href);
  });
}
