import { indentOf, isKept, type Line } from "./line";

const OWN_FRAMES = 3;
const LIBRARY =
  /node_modules[/\\]|\bnode:|\(internal\/|\((?:<anonymous>|native|index \d+)\)|(?:site|dist)-packages\/|\/lib\/python\d|<frozen |\/rustc\/|\/\.cargo\/registry\/|\/src\/(?:runtime|testing|reflect)\/|\/pkg\/mod\/|^at (?:java|jdk|sun|org\.junit)\./;
const GO_PLACE = /^\S+\.go:\d+(?: \+0x[\da-f]+)?$/;
const PYTHON_PLACE = /^File ".*", line \d+/;

export const isLibraryPath = (text: string) => LIBRARY.test(text);

export const isFrame = ({ head }: Line) =>
  (/^(?:# +)?(?:at|❯) /.test(head) &&
    /:\d+\)?(?: \{)?$|\((?:<anonymous>|native|index \d+|Native Method)\)$/.test(head)) ||
  GO_PLACE.test(head) ||
  PYTHON_PLACE.test(head);

const isRemovable = (line: Line | undefined): line is Line =>
  line?.role === "plain" || line?.role === "detail";

/** Drops libraries' frames, and the project's own after the first few of each stack. */
export function dropStackFrames(lines: Line[]): void {
  let [own, lastFrameAt] = [0, -1];
  for (const [at, line] of lines.entries()) {
    if (!isKept(line) || !isRemovable(line) || !isFrame(line)) continue;
    const [before, after] = [lines[at - 1], lines[at + 1]];
    // Go and Rust name the function on the line above.
    const isPair = !!before && (GO_PLACE.test(line.head) || /^\d+: \S/.test(before.head));
    if (at - lastFrameAt > (isPair ? 2 : 1)) own = 0;
    lastFrameAt = at;
    // Python prints the nearest frame last, so none of the project's can be spared.
    const isPython = PYTHON_PLACE.test(line.head);
    if (!isLibraryPath(line.head) && (isPython || ++own <= OWN_FRAMES)) continue;
    line.role = "noise";
    if (isPair && isRemovable(before)) before.role = "noise";
    if (isPython && isRemovable(after) && indentOf(after) > indentOf(line)) after.role = "noise";
  }
}
