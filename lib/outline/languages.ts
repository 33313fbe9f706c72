const EXTENSIONS = {
  typescript: "ts mts cts",
  tsx: "tsx js jsx mjs cjs",
  python: "py pyi",
  go: "go",
  rust: "rs",
  java: "java",
  cpp: "c h cc cpp cxx hh hpp hxx",
  markdown: "md markdown mdx",
};

export type Language = keyof typeof EXTENSIONS;

export const LANGUAGE_NAMES = "TypeScript, JavaScript, Python, Go, Rust, Java, C, C++ and Markdown";

const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([language, extensions]) =>
    extensions.split(" ").map((extension) => [extension, language as Language]),
  ),
);

export const languageOf = (path: string) => BY_EXTENSION.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "");
