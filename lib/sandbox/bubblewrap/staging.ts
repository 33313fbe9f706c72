import { execFile } from "node:child_process";
import { constants, openSync } from "node:fs";
import { chmod, writeFile } from "node:fs/promises";
import net from "node:net";
import { promisify } from "node:util";
import { serverIsRoot, UNPRIVILEGED_ID } from "./command-user";

/** The host's own lists name its people and its network, so the sandbox gets made-up ones. */
export async function stageEtcFiles(folder: string): Promise<string[]> {
  const uid = serverIsRoot() ? UNPRIVILEGED_ID : process.getuid?.();
  const gid = serverIsRoot() ? UNPRIVILEGED_ID : process.getgid?.();
  const files = {
    passwd: `agent:x:${uid}:${gid}:a0p:/tmp:/bin/bash\n`,
    group: `agent:x:${gid}:\n`,
    hosts: "127.0.0.1 localhost sandbox\n",
  };
  const mounts: string[] = [];
  for (const [name, content] of Object.entries(files)) {
    await writeFile(`${folder}/${name}`, content);
    await chmod(`${folder}/${name}`, 0o644);
    mounts.push("--ro-bind", `${folder}/${name}`, `/etc/${name}`);
  }
  return mounts;
}

/** A real pipe. The ones that Node makes are sockets, on which `echo > /dev/stderr` fails. */
export async function stageOutputPipe(mkfifo: string, folder: string) {
  const pipe = `${folder}/output`;
  await promisify(execFile)(mkfifo, ["-m", "666", pipe]);
  const readFd = openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK);
  const writeFd = openSync(pipe, constants.O_WRONLY);
  return { reader: new net.Socket({ fd: readFd, readable: true, writable: false }), writeFd };
}
