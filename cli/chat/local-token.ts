import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "@/cli/bootstrap/files";
import { withLock } from "@/cli/bootstrap/lock";

const TOKEN_NAME = "a0p chat";

/**
 * The owner's token for this command, kept in the data folder. Whoever can read that folder holds the instance key
 * anyway. A new one is made only when there is none, or in place of `refused`.
 */
export async function localToken(dataDir: string, refused?: string): Promise<string> {
  const file = join(dataDir, "chat.token");
  const usable = () => {
    const token = existsSync(file) ? readFileSync(file, "utf8").trim() : "";
    return token === refused ? "" : token;
  };
  if (usable()) return usable();
  await withLock(join(dataDir, "chat.lock"), async () => {
    if (usable()) return;
    const [{ withOwner }, { replaceToken }] = await Promise.all([
      import("@/cli/with-owner"),
      import("@/lib/auth/api-tokens"),
    ]);
    await withOwner(async (owner) => {
      const { token } = await replaceToken(owner, TOKEN_NAME);
      writeAtomically(file, `${token}\n`, { mode: 0o600 });
    });
  });
  return usable();
}
