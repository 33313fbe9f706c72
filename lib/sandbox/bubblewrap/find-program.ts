import { access, constants } from "node:fs/promises";
import path from "node:path";

/** Programs are started with an empty environment, so their place on `PATH` is looked up beforehand. */
export async function findProgram(name: string): Promise<string> {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  for (const folder of folders) {
    const program = path.join(/* turbopackIgnore: true */ folder, name);
    const runnable = await access(program, constants.X_OK).then(
      () => true,
      () => false,
    );
    if (runnable) return program;
  }
  throw new Error(`${name} is not installed.`);
}
