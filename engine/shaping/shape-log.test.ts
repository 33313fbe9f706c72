import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createRedactor } from "@/engine/text/redact";
import { asOnScreen } from "@/engine/text/terminal-codes";
import { printedBy } from "./printed-by";
import { listFailures, shapeLog } from "./shape-log";

const shape = (raw, limit = 4000, printed = "log") => shapeLog(raw, { printed, limit, id: "c1" });
const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
/** The real output of each tool. */
const recorded = (name) => readFileSync(`tests/logs/${name}.txt`, "utf8");
/** Words that differ in more than a number, so that nothing folds them. */
const word = (index) => String(index).replace(/\d/g, (digit) => "ghijklmnop"[digit]);
const passes = (count) => times(count, (index) => `ok ${index + 1} - ${word(index)} works`);

const THROWN = "Cannot read properties of undefined (reading 'bar')";
const OF_JAVASCRIPT = ["compares objects", "parses empty input", THROWN, "lib.js:2:35"];

/** What must stay, what must go, and how many failures there are. */
const LOGS = {
  jest: [[...OF_JAVASCRIPT, "-     3,", "+     2,", "> 6 | expect(", "2 failed"], ["✓", "7 |"], 3],
  mocha: [[...OF_JAVASCRIPT, "2) math parser parses", "2 failing"], ["✔", "node:internal"], 2],
  vitest: [[...OF_JAVASCRIPT, "-     3,", "10| parse({});", "2 failed"], ["✓", "11|", "[1/2]"], 2],
  "node-tap": [[...OF_JAVASCRIPT, "+     2", "# fail 2"], ["quietly", "node:internal", "failureType"], 2],
  "node-spec": [[...OF_JAVASCRIPT, "+     2", "ℹ fail 2"], ["quietly", "node:internal"], 2],
  pytest: [["{'b': 2} != {'b': 3}", "test_a.py:3: in load", "debug here"], ["PASSED", "Decode a JSON"], 2],
  "pytest-short": [['load("{")', "JSONDecodeError: Expecting", "2 failed"], ["scan_once", "^^^"], 2],
  cargo: [
    ["left: 2", "right: 3", "src/lib.rs:5:20", "on a `None` value"],
    ["... ok", "/rustc/", "core::"],
    2,
  ],
  go: [["got 1, want 2", "--- FAIL: TestWrong/sub", "nil map", "a_test.go:5"], ["TestOk", "tRunner"], 6],
  rustc: [["mismatched types --> m.rs:6:19", "line 3: value moved here", "s.clone()"], ["^^^", "let n"], 2],
  gcc: [["a.c:5:2: error: too few", "a.c:2:5: note:", "a.c:4:6: warning"], ["|", "In function"], 3],
  "tsc-pretty": [
    ["ts/a.ts:4:1 - error TS2554", "Type 'string' is not assignable"],
    ["~", "\x1b", "const u"],
    3,
  ],
};

describe.each(Object.entries(LOGS))("a log of %s", (name, [kept, dropped, failures]) => {
  it("keeps what a fix needs, and says where the rest is", () => {
    const { text, whole } = shape(recorded(name));
    for (const part of kept) expect(text).toContain(part);
    for (const part of dropped) expect(text).not.toContain(part);
    expect(text).toMatch(/read_output \{"id":"c1"\}\]$/);
    expect(whole).toBe(asOnScreen(recorded(name)));
  });

  it("counts each failure once", () => {
    expect(listFailures(recorded(name), 0, { limit: 8000, id: "c1" }).split("\n")).toHaveLength(failures);
  });

  it("is shaped alike with CRLF, and inside a megabyte of other output", () => {
    expect(shape(recorded(name).replaceAll("\n", "\r\n"))).toEqual(shape(recorded(name)));
    const chatter = times(18_000, (index) => `seeding table ${word(index)}`);
    const { text } = shape(`${chatter}\n${recorded(name)}\n${chatter}`);
    expect(text.length).toBeLessThanOrEqual(4000);
    expect(text).toContain(kept[0]);
    expect(text).toContain("every failure line kept");
  });
});

describe("failures that do not fit", () => {
  const failure = (index) =>
    `FAIL  a.test.js > ${word(index)}\nAssertionError: wrong ${word(index)}\n${times(9, (row) => `  key${word(row)}: 1,`)}`;

  it("lose their details before their messages, and those before their names", () => {
    const { text } = shape(times(50, failure));
    expect(text.match(/^FAIL/gm)).toHaveLength(50);
    expect(text.match(/^AssertionError/gm)).toHaveLength(50);
    expect(shape(times(120, failure)).text.match(/^FAIL/gm)).toHaveLength(120);
  });

  it("are counted, and can all be listed page by page", () => {
    let { text, whole } = shape(times(2000, failure));
    const seen = [];
    for (;;) {
      seen.push(...text.match(/(?<=^FAIL.* > )\w+/gm));
      const [, more, call] = /\[(\d+) more failure lines.* (\{.*\})\]$/.exec(text) ?? [];
      if (!more) break;
      expect(seen.length + Number(more)).toBe(2000);
      text = listFailures(whole, JSON.parse(call).offset, { limit: 8000, id: "c1" });
    }
    expect(seen).toEqual(times(2000, word).split("\n"));
  });

  it("are folded by their message, with every place", () => {
    const error = (type) => `error TS2339: Property 'id' does not exist on type '${type}'.`;
    const log = times(
      150,
      (at) => `app/(a)/${word(Math.floor(at / 3))}.ts(${at},9): ${error(at < 90 ? "A" : "B")}`,
    );
    const { text } = shape(`[Exit code 2]\n${log}`);
    expect(text).toContain(
      `[Exit code 2]\n${error("A")}\n  app/(a)/g.ts(0,9) (1,9) (2,9)\n  app/(a)/h.ts(3,9)`,
    );
    expect(text).toContain(`${error("B")}\n  app/(a)/jg.ts(90,9)`);
    expect(text.match(/\(\d+,9\)/g)).toHaveLength(150);
    expect(text).toContain("every failure line kept");
  });

  it("come before what passing tests logged", () => {
    const logged = times(900, (index) => `ERROR cannot reach ${word(index)}\nok ${index} - retries`);
    expect(shape(`${logged}\nnot ok 901 - the real one\n${logged}`).text).toContain("the real one");
  });

  it("keep their files, which ESLint names only once", () => {
    const problems = times(9, (row) => `  ${row}:1  error  '${word(row)}' is not defined  no-undef`);
    const { text } = shape(times(60, (index) => `\n/workspace/${word(index)}.js\n${problems}`));
    expect(text).toContain("/workspace/h.js:2:1 error 'i' is not defined no-undef");
    expect(listFailures(recorded("eslint"), 0, { limit: 8000, id: "c1" })).toContain("js/lib.js:2:1 error");
  });

  it("are found beyond what is stored", () => {
    const { text, whole } = shape(`${passes(60_000)}\nnot ok 1 - far away\n${passes(20_000)}\n# fail 1`);
    expect(whole.length).toBeLessThanOrEqual(1_000_000);
    for (const kept of [text, whole]) expect(kept).toMatch(/not ok 1 - far away[\s\S]*# fail 1/);
  });

  it("are found in the output of a tool that a0p does not know", () => {
    const steps = times(9000, (index) => `step ${word(index)}`);
    expect(shape(`${steps}\nDeploy failed: no space\n${steps}`).text).toContain("Deploy failed: no space");
  });
});

describe("what is wanted word for word", () => {
  const diff = `diff --git a/t b/t\n--- a/t\n+++ b/t\n@@ -1,60 +1,60 @@\n${times(59, () => " ok 1 - same line\r")}\n-# pass 1\n+# fail 1`;
  const commit = (index) =>
    `commit ${"a".repeat(39)}${index}\nAuthor: A <a@b.c>\nDate:   Fri Dec 4 10:00:00 2026 +0000\n\n    Subject ${word(index)}\n\n    not ok 1 - quoted in the body\n`;

  it.each([
    ["a diff", diff],
    ["git log -p", times(2, (index) => `${commit(index)}\n${diff}`)],
    ["JSON", `[Exit code 1]\n${JSON.stringify(Array(200).fill("not ok 1"), null, 2)}`],
    ["JSON lines", times(100, () => '{"same":"line"}')],
    ["short output", "ok 1 - a\nok 2 - b\nnot ok 3 - c"],
    ["rows that differ in their numbers", times(100, (index) => `order ${index}: ${index * 7} cents`)],
    ["a checklist", times(15, (index) => `✓ ${word(index)} is installed, and is the latest version`)],
  ])("is left alone: %s", (_name, raw) => {
    expect(shape(raw).text).toBe(raw);
  });

  it("includes a log that is printed as a file, whose failures a cut points to", () => {
    expect(shape(recorded("tsc-pretty"), 4000, "files").text).toBe(recorded("tsc-pretty"));
    expect(shape(recorded("jest"), 4000, "both").text).toBe(recorded("jest"));
    const long = `${passes(900)}\nnot ok 1 - lost\n${passes(900)}`;
    expect(shape(long, 4000, "files").text).toMatch(
      /^ok 1 - g works\n[\s\S]*holds 1 failure lines.*"failures":true/,
    );
    expect(shape(long, 4000, "both").text).toContain("not ok 1 - lost");
  });

  it("does not include git log, which takes a line a commit", () => {
    const log = times(6, (index) => `${commit(index)}\n a.ts | 2 +-\n`).replace("\n", " (HEAD -> main)\n");
    expect(shape(log).text.split("\n").slice(0, 3)).toEqual([
      "aaaaaaaa (HEAD -> main) 2026-12-04 [A] Subject g",
      " a.ts | 2 +-",
      "aaaaaaaa 2026-12-04 Subject h",
    ]);
  });

  it.each([
    ["cat a.log", "files"],
    ["cd src && sed -n '1,9p;20q' a.ts | cat -n", "files"],
    ['for f in *.md; do echo "== $f"; head -5 "$f"; done', "files"],
    ["find . -name '*.ts' | xargs cat", "files"],
    ["git --no-pager diff 2>/dev/null", "files"],
    ["npm test 2>&1 | tail -200", "log"],
    ["cat > a.js <<'EOF'\ncat b;\nEOF\nnode a.js", "log"],
    ["sed -i s/a/b/ a.c && make", "log"],
    ["git log", "log"],
    ["npm test > log 2>&1; cat log", "both"],
  ])("%j prints %s", (command, printed) => {
    expect(printedBy(command)).toBe(printed);
  });
});

it.each([
  ["\x1b[1;31mred\x1b[0m \x9b4mtext\x1b(B", "red text"],
  ["\x1b]0;title\x07\x1b]8;;https://a.example\x1b\\link\x1b]8;;\x1b\\", "link"],
  ["\x1b]never ended: FAIL", "never ended: FAIL"],
  [" 10%\r 50%\r100%\r\ndone", "100%\ndone"],
  ["⠋ a\x1b[2K\x1b[1G⠙ a\x1b[2K\x1b[1Gready", "ready"],
  ["error at 10%\r100%", "error at 10%\n100%"],
  ["old\rMac\rlines", "old\nMac\nlines"],
  ["N\bNA\bA 😀\b!\n\bx", "NA !\nx"],
])("%j reads as %j", (raw, shown) => {
  expect(shape(raw).text).toBe(shown);
});

it("folds repeats and near-repeats with their counts", () => {
  expect(shape(`start\n${"waiting\n".repeat(300)}end`).text).toMatch(
    /^start\nwaiting \[300 times\]\nend\n\[/,
  );
  const polls = times(400, (index) => `poll ${index}\nstill pending after ${index * 3} s`);
  expect(shape(polls).text).toMatch(/^poll 0\n.*\n\[796 similar lines\]\npoll 399\n.*1197 s\n\[/);
});

describe("for any output", () => {
  const FAILURES = [
    (name) => `not ok 1 - ${name}`,
    (name) => ` FAIL  a.test.ts > ${name}`,
    (name) => `  ● suite › ${name}`,
    (name) => `--- FAIL: ${name} (0.01s)`,
    (name) => `test ${name} ... FAILED`,
    (name) => `FAILED a.py::${name} - boom`,
    (name) => `\x1b[96ma.ts\x1b[0m:1:2 - \x1b[91merror\x1b[0m TS1: ${name}`,
    (name) => `a.c:1:2: error: ${name}`,
    (name) => `error[E0308]: ${name}`,
  ];
  const OTHERS = [
    "",
    "ok 1 - fine",
    " ✓ error handling",
    "    at f (node:fs:1:1)",
    "  3 | x",
    "    | ^",
    "hello",
    "5%\r9%",
  ];
  const piece = fc.oneof(
    fc.constantFrom(...FAILURES),
    fc.constantFrom(...OTHERS),
    fc.constantFrom(...OTHERS),
  );

  it("every failure line is shown or counted", () => {
    const log = fc.array(piece, { maxLength: 600, size: "max" });
    fc.assert(
      fc.property(log, fc.integer({ min: 400, max: 4000 }), (pieces, limit) => {
        const lines = pieces.map((each, at) => (typeof each === "string" ? each : each(`<${word(at)}>`)));
        const { text } = shape(lines.join("\n"), limit);
        const shown = text.match(/<\w+>/g)?.length ?? 0;
        const counted = Number(/\[(\d+) more failure lines/.exec(text)?.[1] ?? 0);
        expect(shown + counted).toBe(pieces.filter((each) => typeof each !== "string").length);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  it("the result is within its limit, no longer than the input, and points to what it dropped", () => {
    const real = Object.keys(LOGS).flatMap((name) => recorded(name).split("\n"));
    const junk = fc.string({
      unit: fc.constantFrom("\x1b", "[", "]", "\r", "\b", "😀", "1", "m", " ", "x".repeat(200)),
    });
    const output = fc.array(fc.oneof(fc.constantFrom(...real), junk), { maxLength: 200, size: "max" });
    const printed = fc.constantFrom("log", "files", "both");
    fc.assert(
      fc.property(output, fc.integer({ min: 400, max: 4000 }), printed, (lines, limit, printed) => {
        const raw = lines.join("\n");
        const { text, whole } = shape(raw, limit, printed);
        expect(text.length).toBeLessThanOrEqual(Math.min(limit, raw.length));
        expect(text.isWellFormed() && whole.isWellFormed()).toBe(true);
        if (text !== whole) expect(text).toContain("read_output");
      }),
      { seed: 1, numRuns: 400 },
    );
  });

  it("a secret is removed wherever codes split it", () => {
    const secret = "sk-0123456789abcdef";
    const code = fc.constantFrom("", "\x1b[01;31m\x1b[K", "\x1b]0;t\x07", "x\b", "\x1b[1G");
    fc.assert(
      fc.property(fc.array(code, { minLength: secret.length, maxLength: secret.length }), (codes) => {
        const raw = `key=${[...secret].map((character, at) => character + codes[at]).join("")}`;
        expect(asOnScreen(createRedactor([secret])(raw))).toBe("key=[secret removed]");
      }),
      { seed: 1 },
    );
  });

  // Work that grew with the square of a megabyte would take minutes, and so meet the test's time limit.
  it.each([
    "\x1b]",
    "\x1b[1",
    " ",
    "a\b",
    "1%\r",
    "= ",
    "_",
    "[",
    "a:1",
    "'",
    "1) a\n1 failing\n",
    "ok 1\n  ---\n",
    "a1\nb\n",
  ])("a megabyte of %j is no trouble", (unit) => {
    const hostile = unit.repeat(990_000 / unit.length);
    expect(shape(`# fail 1\nnot ok 1\n${hostile}!`).text.length).toBeLessThanOrEqual(4000);
    expect(printedBy(hostile.slice(0, 200_000))).toBe("log");
  });
});
