const CLUTTER = new Set(["__MACOSX", ".DS_Store", "Thumbs.db"]);

/** The path with plain slashes and no "." parts, or undefined if it could lead out of the folder that it is unpacked in. */
export function containedPath(name: string): string | undefined {
  const slashed = name.replaceAll("\\", "/");
  if (/^(\/|[a-z]:)/i.test(slashed) || slashed.includes("\0")) return undefined;
  const parts = slashed.split("/").filter((part) => part !== "" && part !== ".");
  return parts.includes("..") ? undefined : parts.join("/");
}

/** What macOS and Windows leave beside a person's files. */
export const isClutter = (path: string) =>
  path.split("/").some((part) => CLUTTER.has(part) || part.startsWith("._"));
