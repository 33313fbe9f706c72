/** A request's route as the API reference names it, such as `/api/chat/{id}`. Anything that a caller chose is left out. */
export function routeName(url: string, params: unknown): string {
  let segments = new URL(url).pathname.split("/");
  let end = segments.length;
  // From the right, since a value may equal a fixed segment before it.
  for (const [name, value] of Object.entries(params ?? {}).reverse()) {
    const length = Array.isArray(value) ? value.length : 1;
    const at = Array.isArray(value)
      ? end - length
      : segments.slice(0, end).findLastIndex((segment) => segment === value || decoded(segment) === value);
    if (at < 0) return "unknown";
    segments = segments.toSpliced(at, length, `{${name}}`);
    end = at;
  }
  return segments.join("/");
}

function decoded(segment: string): string | undefined {
  try {
    return decodeURIComponent(segment);
  } catch {
    return undefined;
  }
}
