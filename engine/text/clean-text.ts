/** Replaces what PostgreSQL and model providers refuse: NUL bytes and lone surrogates. */
export function cleanText(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

export function isCleanText(text: string): boolean {
  return text.isWellFormed() && !text.includes("\0");
}
