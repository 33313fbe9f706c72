interface Searchable {
  name: string;
  description: string;
}

/** Words without their endings, which is enough for "searching" to meet "search". */
function stems(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  return new Set(words.map((word) => word.replace(/(?<=...)(?:ing|ed|es|e|s)$/, "").slice(0, 5)));
}

/** Best first. A word counts more in a tool's name, and the fewer tools have it. A weight of 0 hides a tool. */
export function searchTools<T extends Searchable>(
  tools: readonly T[],
  query: string,
  weightOf: (name: string) => number = () => 1,
): T[] {
  const wanted = [...stems(query)];
  const indexed = tools.map((tool) => ({
    tool,
    name: stems(tool.name),
    all: stems(`${tool.name} ${tool.description}`),
  }));
  const rarity = new Map(
    wanted.map((stem) => [
      stem,
      Math.log(1 + tools.length / (1 + indexed.filter(({ all }) => all.has(stem)).length)),
    ]),
  );
  // A word in the names of a whole group, such as "source", must not let that group crowd out the rest.
  const inName = (stem: string) => 1 + 2 / indexed.filter(({ name }) => name.has(stem)).length;
  return indexed
    .map(({ tool, name, all }) => {
      const weight = (stem: string) =>
        (name.has(stem) ? inName(stem) : all.has(stem) ? 1 : 0) * (rarity.get(stem) ?? 0);
      const named = query.split(/[^\w-]+/).includes(tool.name) ? 100 : 0;
      return { tool, score: wanted.reduce((sum, stem) => sum + weight(stem), named) * weightOf(tool.name) };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ tool }) => tool);
}
