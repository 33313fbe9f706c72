import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { AppError } from "@/engine/errors";
import { fullName } from "@/engine/github/names";
import { requireRoom } from "@/lib/files/quota";
import { stillEmpty } from "@/lib/integrations/github/repository";
import type { UserRuntime } from "@/lib/runtime/caller";
import { mergeCommit } from "../merge";
import { orElse } from "../repo";
import { cloneUrl, exchange, repoIn } from "./exchange";
import { LocalRepo, trackingRef } from "./local-repo";
import { asTransfer, auditTransfer, type Pairing, type Turn } from "./transfer";

const gitDirIn = (scratch: string) => join(/* turbopackIgnore: true */ repoIn(scratch), ".git");

async function lastSeenDefault(local: LocalRepo): Promise<string | undefined> {
  const branch = await local.branchOf(trackingRef("HEAD"), trackingRef(""));
  return local.commitOf(trackingRef(branch ?? "main"));
}

/** Tells the git in the sandbox where the branch stands on GitHub. A repository without an origin gets this one. */
async function noteRemote(
  user: UserRuntime,
  local: LocalRepo,
  pairing: Pairing,
  commit: string,
): Promise<void> {
  const { isSet, repository } = await local.origin(user);
  const config = isSet ? "" : await local.read("config");
  if (config) {
    const origin = `[remote "origin"]\n\turl = ${cloneUrl(user, pairing)}\n\tfetch = +refs/heads/*:${trackingRef("*")}\n`;
    await local.write("config", Buffer.from(`${config.trimEnd()}\n${origin}`));
  } else if (!repository || fullName(repository).toLowerCase() !== fullName(pairing).toLowerCase()) return;
  await local.write(trackingRef(pairing.branch), Buffer.from(`${commit}\n`));
}

/** Sends the commit that is checked out to the branch, which is made if it is missing. It never forces. */
export function pushRepo(user: UserRuntime, pairing: Pairing, turn?: Turn) {
  const { owner, repo, folder, branch } = pairing;
  return asTransfer(user, "github.write", turn, async ({ workspace, scratch, signal }) => {
    const local = await LocalRepo.open(workspace, folder);
    const [commit, have] = await Promise.all([local.head(), lastSeenDefault(local)]);
    if (!commit) throw new AppError("conflict", "There is no commit to push yet. Commit first.");
    await local.copyHistoryTo(gitDirIn(scratch), signal);
    const task = { kind: "push", branch, commit, have } as const;
    const { unchanged = false } = await exchange(user, { owner, repo }, scratch, task, signal);
    await auditTransfer(user, "code.pushed", turn, { ...pairing, commit });
    // The push has happened, whatever becomes of this.
    await noteRemote(user, local, pairing, commit).catch(orElse(undefined));
    return { commit, unchanged };
  });
}

async function takePack(user: UserRuntime, local: LocalRepo, scratch: string, pack: string): Promise<void> {
  // git takes a pack into use once its index is there, so that comes last.
  for (const name of [pack, pack.replace(/pack$/, "idx")]) {
    const file = join(gitDirIn(scratch), name);
    await requireRoom(user, (await stat(file)).size);
    await local.write(name, createReadStream(file));
  }
}

/** Fetches the branch, and has the git in the sandbox merge it into what is checked out. */
export function pullRepo(user: UserRuntime, pairing: Pairing, turn?: Turn) {
  const { owner, repo, folder, branch } = pairing;
  return asTransfer(user, "github.read", turn, async ({ workspace, scratch, signal }) => {
    const local = await LocalRepo.open(workspace, folder);
    const have =
      (await local.commitOf(trackingRef(branch))) ?? (await lastSeenDefault(local)) ?? (await local.head());
    await local.copyHistoryTo(gitDirIn(scratch), signal);
    const { commit, pack } = await exchange(
      user,
      { owner, repo },
      scratch,
      { kind: "fetch", branch, have },
      signal,
    );
    if (!commit) throw stillEmpty(pairing);
    if (pack) await takePack(user, local, scratch, pack);
    await noteRemote(user, local, pairing, commit);
    const summary = await mergeCommit(
      user,
      local.folder,
      { commit, of: `${branch} of ${fullName(pairing)}` },
      signal,
    );
    await auditTransfer(user, "code.pulled", turn, { ...pairing, commit });
    return { commit, summary };
  });
}
