/** Replaces what PostgreSQL and model providers refuse: NUL bytes and lone surrogates. */
export function cleanText(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

export function isCleanText(text: string): boolean {
  return text.isWellFormed() && !text.includes("\0");
}

/** Applies `rewrite` to every string in a JSON value, keys included. */
export function mapStrings<T>(value: T, rewrite: (text: string) => string): T {
  if (typeof value === "string") return rewrite(value) as T;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, rewrite)) as T;
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [rewrite(key), mapStrings(item, rewrite)]),
  ) as T;
}
