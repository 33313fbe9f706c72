import path from "node:path";

export function projectRoot(): string {
  return process.env.A0P_ROOT || process.cwd();
}

/** A script that runs outside Next's bundle, where `import.meta` no longer points at the sources. */
export function projectFile(relativePath: string): string {
  return path.join(/* turbopackIgnore: true */ projectRoot(), relativePath);
}
