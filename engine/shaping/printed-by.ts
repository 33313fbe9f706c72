import type { Printed } from "./shape-log";

const PRINTS_FILES =
  /^(?:\S*\/)?(?:z?cat|tac|bat|nl|head|tail|less|more|sed|awk|cut|sort|uniq|paste|column|iconv|[ezf]?grep|rg|jq|yq|diff|xxd|od|hexdump|base64|strings|git (?:-C \S+ |--no-pager )*(?:diff|show|blame|grep|cat-file))(?: |$)/;
const PRINTS_LITTLE = /^(?:cd|echo|printf|ls|wc|pwd|export|set|for|done|fi|true|test|\[)(?: |$)|^$/;
const LEAD_IN = /^(?:(?:do|then|else|if|time|command|env|\w+=\S*) )+/;
const ON_EACH_FILE = /(?:xargs(?: -\S+)*|-exec) (?:cat|head|tail|sed|grep) /;
const WRITES_FILE = /(?:^|[^2])> ?[^&\s]|^sed -i/;
const LONGEST_STEP = 1000;

/** Without here-documents' bodies and quoted text, in which a semicolon or a line break ends nothing. */
function bareWords(command: string): string {
  let end: string | undefined;
  const lines = command.split("\n").filter((line) => {
    const inBody = end !== undefined;
    if (!inBody) end = /(?<!<)<<-? ?["']?(\w+)/.exec(line)?.[1];
    else if (line.trim() === end) end = undefined;
    return !inBody;
  });
  return lines.join("\n").replace(/\\\n|'[^']*'|"[^"]*"/g, (found) => (found === "\\\n" ? " " : "_"));
}

/**
 * Whether a shell command prints files. No look at the output can tell that: a file may hold a log, or lines
 * that repeat, and whoever means to edit it needs every character. A pipeline goes by its first program.
 */
export function printedBy(command: string): Printed {
  const steps = bareWords(command)
    .split(/&&|\|\||[;\n]/)
    .map((step) =>
      step
        .slice(0, LONGEST_STEP)
        .replace(/[\s(){}]+/g, " ")
        .trim()
        .replace(LEAD_IN, ""),
    )
    .filter((step) => !PRINTS_FILES.test(step) || !WRITES_FILE.test(step));
  const printsFiles = (step: string) => PRINTS_FILES.test(step) || ON_EACH_FILE.test(`${step} `);
  if (!steps.some(printsFiles)) return "log";
  return steps.every((step) => printsFiles(step) || PRINTS_LITTLE.test(step)) ? "files" : "both";
}
