/** A Markdown block of code that its content cannot end. */
export function fenced(content: string, language = ""): string {
  let longest = 2;
  for (const [run] of content.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language.replace(/[^\w+#-]/g, "")}\n${content}\n${fence}`;
}
