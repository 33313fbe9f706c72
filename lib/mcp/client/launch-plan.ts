import { mkdir, realpath } from "node:fs/promises";
import path from "node:path";
import type { McpServerRow } from "@/db/stores/mcp";
import { AppError } from "@/engine/errors";
import type { UserRuntime } from "@/lib/runtime/caller";
import { unseal } from "../credentials";

/** All that a command inherits of the server's environment. */
const INHERITED = ["HOME", "LANG", "LOGNAME", "PATH", "SHELL", "TMPDIR", "TZ", "USER"];

export const folderOf = ({ runtime }: UserRuntime, id: string) =>
  path.join(/* turbopackIgnore: true */ runtime.config.dataDir, "mcp", id);

const isWithin = (folder: string, file: string) => `${file}${path.sep}`.startsWith(`${folder}${path.sep}`);

/** Also where only a folder on the way is there, since the agent could put a link or a file in it later. */
async function leadsInto(folder: string, file: string): Promise<boolean> {
  const real = await realpath(file).catch(() => file);
  if (isWithin(folder, real)) return true;
  return file !== path.dirname(file) && leadsInto(folder, path.dirname(file));
}

/** How a server's command is started. It runs outside the sandbox, so nothing that an agent can write may be part of it. */
export async function planLaunch(user: UserRuntime, server: McpServerRow) {
  if (user.runtime.config.serverless)
    throw new AppError(
      "not_configured",
      "This host cannot keep a program running. Add the server by its address.",
    );
  const { id, args } = server;
  const command = server.command ?? "";
  const inherited = INHERITED.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []));
  const env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(inherited),
    ...unseal(user, server, "sealedAccess")?.env,
  };
  const cwd = folderOf(user, id);

  const workspaces = await realpath(path.dirname(await user.runtime.storage.workspace(user.userId)));
  const onPath = (env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, command));
  for (const text of [command, ...args, ...Object.values(env), ...onPath].flatMap((each) => each ?? [])) {
    const names = [text, ...text.split(/[\s=:,;"']+/)].map((name) =>
      path.resolve(cwd, name.replace(/^~(?=\/)/, env.HOME ?? "~")),
    );
    const found = await Promise.all(names.map((name) => leadsInto(workspaces, name)));
    if (text.includes(workspaces) || found.includes(true))
      throw new AppError(
        "forbidden",
        "The command, its arguments and its variables must not lead into a workspace, which the agent can write to.",
      );
  }
  return { command, args, env, cwd, prepare: () => mkdir(cwd, { recursive: true, mode: 0o700 }) };
}
