import { access, constants, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, normalize } from "node:path";
import { AppError } from "@/engine/errors";
import { defaultFolder } from "./series";

const refusal = (message: string) => new AppError("invalid", message);
const isWithin = (path: string, folder: string) => `${path}/`.startsWith(`${folder}/`);

/** The whole path of a folder that backups can go to. */
export async function checkFolder(typed: string, dataDir: string): Promise<string> {
  const folder = normalize(typed.replace(/^~(?=\/|$)/, homedir));
  if (!isAbsolute(folder)) throw refusal("Give the folder's whole path, such as /mnt/backups.");
  if (!(await stat(folder).catch(() => undefined))?.isDirectory())
    throw refusal(`There is no folder ${folder} on the server. Make it, or mount its disk.`);
  await access(folder, constants.R_OK | constants.W_OK).catch(() => {
    throw refusal(`The user that runs a0p may not write to ${folder}.`);
  });
  const [real, data] = await Promise.all([realpath(folder), realpath(dataDir).catch(() => dataDir)]);
  // In a workspace, the agent could delete them, and each would hold all the earlier ones.
  if (isWithin(real, data) && !isWithin(real, defaultFolder(data)))
    throw refusal("Choose a folder outside a0p's data folder, or leave it empty.");
  return folder;
}
