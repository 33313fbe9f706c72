import { indentOf, type Line } from "./line";

const TEST_POINT = /^(not )?ok\b/;
const BOOKKEEPING =
  /^(?:duration_ms|type|failureType):|^(?:error|stack): [|>]-?$|^code: 'ERR_(?:ASSERTION|TEST_FAILURE)'|^name: 'AssertionError'/;

function readBlock(point: Line, block: Line[], indent: number): void {
  const failed = point.head.startsWith("not");
  const ofSubtests = block.some(({ head }) => head === "failureType: 'subtestsFailed'");
  const hasDiff = block.some(({ head }) => head.startsWith("+ actual - expected"));
  if (ofSubtests) point.role = "echo";
  let key = "";
  for (const line of block) {
    const isKey = indentOf(line) === indent && line.head !== "";
    if (isKey) key = line.head;
    const repeatsDiff = hasDiff && /^(?:expected|actual|operator):/.test(key);
    const useless = !failed || ofSubtests || repeatsDiff || !line.head || (isKey && BOOKKEEPING.test(key));
    line.role = useless ? "noise" : "detail";
    line.text = line.text.slice(Math.min(indent, indentOf(line)));
    // As a stack is written everywhere else, so that its frames are known for what they are.
    if (!isKey && key.startsWith("stack:") && !line.head.startsWith("at ")) line.head = `at ${line.head}`;
  }
}

/** Reads the YAML block under each TAP test point: a failure's is its detail, and a pass's is noise. */
export function readTapBlocks(lines: Line[]): void {
  for (let at = 1; at < lines.length; at++) {
    const [point, opening] = [lines[at - 1], lines[at]];
    if (!point || opening?.head !== "---" || opening.role !== "plain" || !TEST_POINT.test(point.head))
      continue;
    const indent = indentOf(opening);
    if (indent <= indentOf(point)) continue;
    const block: Line[] = [];
    opening.role = "noise";
    for (let line = lines[at + 1]; line && (!line.head || indentOf(line) >= indent); line = lines[at + 1]) {
      at++;
      if (line.head === "..." && indentOf(line) === indent) {
        line.role = "noise";
        break;
      }
      block.push(line);
    }
    readBlock(point, block, indent);
  }
}
