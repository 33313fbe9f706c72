const isLowSurrogate = (code: number) => code >= 0xdc00 && code <= 0xdfff;

/** Like `slice`, but moves a bound that would split a character to that character's start. */
export function sliceWhole(text: string, start: number, end = text.length): string {
  const whole = (index: number) => (isLowSurrogate(text.charCodeAt(index)) ? index - 1 : index);
  return text.slice(whole(Math.max(0, start)), whole(end));
}

/** One line of at most `length` characters, ending in an ellipsis if it was cut. */
export function clipLine(text: string, length: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length <= length ? line : `${sliceWhole(line, 0, length - 1).trimEnd()}…`;
}
