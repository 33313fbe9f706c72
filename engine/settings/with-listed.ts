/** A list setting's value with one name added at its end, or taken out. */
export function withListed(value: unknown, item: string, listed: boolean): string[] {
  const names: string[] = Array.isArray(value) ? value : [];
  if (!listed) return names.filter((name) => name !== item);
  return names.includes(item) ? names : [...names, item];
}
