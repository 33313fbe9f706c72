import { readStanding } from "@/db/stores/standing";
import { AppError } from "@/engine/errors";
import { WORKSPACE } from "@/engine/machines/machine";
import { isBarred, toolsBarred } from "@/engine/members/barred";
import { haltError } from "@/engine/model/standing";
import { quote } from "@/engine/shell/quote";
import { cleanText } from "@/engine/text/clean-text";
import { workspaceOf } from "@/lib/files/paths";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { guardQuota, UNGUARDED } from "@/lib/sandbox/quota-guard";

const FAILURE_CHARS = 2000;
const WATCH_STOP_MS = 1000;
const NO_GIT = 90;

/** A repository's hooks and settings can run anything, so git runs in the sandbox and nowhere else. */
export async function runGit(
  user: UserRuntime,
  repo: string,
  script: string[],
  options: { adds?: boolean; signal?: AbortSignal } = {},
) {
  const { halt, settings, terms } = await readStanding(user);
  if (halt) throw haltError(halt);
  if (isBarred(terms, "commands")) throw toolsBarred("commands");
  const guard = options.adds ? await guardQuota(user, settings, "git") : UNGUARDED;
  const stop = new AbortController();
  const stopped = AbortSignal.any([stop.signal, ...(options.signal ? [options.signal] : [])]);
  const watch = setInterval(
    () =>
      readStanding(user).then(
        ({ halt }) => halt && stop.abort(haltError(halt)),
        () => {},
      ),
    WATCH_STOP_MS,
  );
  const command = [
    `command -v git >/dev/null || exit ${NO_GIT}`,
    `cd ./${quote(repo)} || exit`,
    ...script,
  ].join("\n");
  const run = async (signal: AbortSignal) => {
    const [sandbox, workspace] = await Promise.all([user.runtime.sandbox(), workspaceOf(user)]);
    return sandbox.run({
      workspace,
      command,
      hosts: [],
      timeoutMs: settings.codeCommandSeconds * 1000,
      signal,
    });
  };
  const { output, exitCode, endedBy } = await guard(stopped, run).finally(() => clearInterval(watch));
  stopped.throwIfAborted();
  if (exitCode === NO_GIT)
    throw new AppError(
      "not_configured",
      "The sandbox has no git. It needs bubblewrap, and git installed on the server.",
    );
  if (endedBy === "quota") throw new AppError("too_large", "git was ended, since your quota is full.");
  if (endedBy === "timeout")
    throw new AppError("conflict", `git was ended after ${settings.codeCommandSeconds} s.`);
  const { redact } = await resolveSlots(user.runtime, user);
  return { exitCode, output: cleanText(redact(output)), redact };
}

export const gitFailed = (output: string) =>
  new AppError("conflict", `git says: ${output.trim().slice(-FAILURE_CHARS).toWellFormed()}`);

/** The first lines of a script that commits. */
export const asAuthor = (email: string) => [
  `git config --global user.email ${quote(email)}; git config --global user.name ${quote(email.split("@")[0] ?? email)}`,
  // What `git config --global` wrote in the terminal.
  `git config --global include.path ${WORKSPACE}/.gitconfig`,
];
