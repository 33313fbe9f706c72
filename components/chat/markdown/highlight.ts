import { createCodePlugin, type HighlightOptions, type HighlightResult } from "@streamdown/code";

export interface Token {
  text: string;
  /** Holds the token's colour in each theme, between which prose.css chooses. */
  style?: Record<string, string | undefined>;
}

const highlighter = createCodePlugin({ themes: ["github-light-default", "github-dark-default"] });

export async function highlight(code: string, language: string): Promise<Token[]> {
  const { tokens: lines } = await new Promise<HighlightResult>((resolve) => {
    const options = { code, language, themes: highlighter.getThemes() } as HighlightOptions;
    const cached = highlighter.highlight(options, resolve);
    if (cached) resolve(cached);
  });
  return lines.flatMap((line, index) => [
    ...(index > 0 ? [{ text: "\n" }] : []),
    ...line.map(({ content, htmlStyle }) => ({
      text: content,
      style: { "--light": htmlStyle?.color, "--dark": htmlStyle?.["--shiki-dark"] },
    })),
  ]);
}
