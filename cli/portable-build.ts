import { existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const HASH = /-[0-9a-f]{16}$/;

function linksIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder).flatMap((name) =>
    name.startsWith("@") ? readdirSync(join(folder, name)).map((inner) => `${name}/${inner}`) : name,
  );
}

/**
 * Next reaches a package that it has not bundled through a link such as `.next/node_modules/pg-<hash>`, and npm
 * packs no links. With the package's plain name in the code, the build runs wherever its dependencies are installed.
 */
export function unlinkExternals(root: string): void {
  const links = join(root, ".next", "node_modules");
  const aliases = linksIn(links).filter((alias) => {
    const plain = join(root, "node_modules", alias.replace(HASH, ""));
    // One that leads to a second version of its package must stay.
    return existsSync(plain) && realpathSync(plain) === realpathSync(join(links, alias));
  });
  const server = join(root, ".next", "server");
  for (const name of readdirSync(server, { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".js")) continue;
    const code = readFileSync(join(server, name), "latin1");
    const plain = code.replace(/(?<=")[@\w./-]+-[0-9a-f]{16}(?=["/])/g, (found) =>
      aliases.includes(found) ? found.replace(HASH, "") : found,
    );
    if (plain !== code) writeFileSync(join(server, name), plain, "latin1");
  }
}
