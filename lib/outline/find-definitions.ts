import { type SearchScope, searchEachFile } from "@/lib/workspace/search-each-file";
import { languageOf } from "./languages";
import { type Declaration, openOutliner, readSource } from "./open-outliner";

const MAX_DEFINITIONS = 50;
const SEPARATOR = /::|\./;

export interface Definition extends Declaration {
  path: string;
  body: string[];
}

/** `Cart.add` and `Cart::add` both mean an `add` that belongs to `Cart`. */
function isNamed({ names, within, signature }: Declaration, wanted: string): boolean {
  if (names.includes(wanted)) return true;
  const parts = wanted.split(SEPARATOR);
  // Go names a method's type beside it.
  const receiver = /^func \((?:\w+ )?\*?(\w+)/.exec(signature)?.slice(1) ?? [];
  return names.some((name) => {
    const full = [...within, ...receiver, ...name.split(SEPARATOR)];
    return full.slice(-parts.length).join(".") === parts.join(".");
  });
}

export async function findDefinitions(workspace: string, name: string, scope: SearchScope) {
  const outliner = openOutliner();
  const found: Definition[] = [];
  const word = name.split(SEPARATOR).at(-1) ?? "";

  const incomplete = await searchEachFile(workspace, scope, async (entry, signal) => {
    const language = languageOf(entry.path);
    if (!language) return false;
    const lines = await readSource(entry, signal);
    // Reading costs far less than parsing.
    if (!lines.some((line) => line.includes(word))) return false;
    const named = (await outliner.ask({ language, lines }, signal)).filter((each) => isNamed(each, name));
    for (const declaration of named.slice(0, MAX_DEFINITIONS - found.length)) {
      found.push({
        ...declaration,
        path: entry.path,
        body: lines.slice(declaration.first - 1, declaration.last),
      });
    }
    return found.length === MAX_DEFINITIONS;
  }).finally(outliner.end);
  return { found, incomplete };
}
