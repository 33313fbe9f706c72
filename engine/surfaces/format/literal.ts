const PUNCTUATION = /[!-/:-@[-`{-~]/g;
const FRAGILE_SPACE = /\n|^\s|\s$/g;

/** Markdown that shows `text` as it is. It is one line of source, so it may stand in a heading, an item or a mark. */
export const literal = (text: string): string =>
  text
    .replace(/\r\n?/g, "\n")
    .replace(PUNCTUATION, "\\$&")
    .replace(FRAGILE_SPACE, (space) => (/[\v\f]/.test(space) ? "&#32;" : `&#${space.charCodeAt(0)};`));

/** What `literal` was given, without a parser. */
export const withoutEscapes = (markdown: string): string =>
  markdown.replace(/\\([!-/:-@[-`{-~])|&#(\d{1,5});/g, (all, sign?: string, code?: string) => {
    const space = String.fromCharCode(Number(code));
    return sign ?? (/\s/.test(space) ? space : all);
  });
