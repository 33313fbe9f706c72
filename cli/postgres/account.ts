import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { isRoot } from "@/cli/processes";
import { AppError } from "@/engine/errors";

export interface Account {
  uid: number;
  gid: number;
}

/** PostgreSQL refuses to run as root, so root lends it an unprivileged account. Others need none. */
export function serverAccount(clusterFolder: string): Account | undefined {
  if (!isRoot()) return undefined;
  const owner = statSync(clusterFolder, { throwIfNoEntry: false });
  if (owner && owner.uid !== 0) return { uid: owner.uid, gid: owner.gid };
  const account = lookUp("postgres") ?? lookUp("nobody");
  if (account) return account;
  throw new AppError(
    "not_configured",
    "PostgreSQL cannot run as root, and there is no account named postgres or nobody. " +
      "Start a0p as an ordinary user, or run: useradd --system postgres",
  );
}

function lookUp(name: string): Account | undefined {
  const id = (flag: string) =>
    Number.parseInt(spawnSync("id", [flag, name], { encoding: "utf8" }).stdout, 10);
  const uid = id("-u");
  return uid > 0 ? { uid, gid: id("-g") } : undefined;
}
