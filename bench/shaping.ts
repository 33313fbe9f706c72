import { spawnSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { LIMITS } from "@/engine/limits";
import { printedBy } from "@/engine/shaping/printed-by";
import { shapeLog } from "@/engine/shaping/shape-log";
import { C_PROJECT, NODE_REPORTER, TYPESCRIPT_PROJECT, testProject } from "./scratch-projects";

const ROOT = path.resolve(import.meta.dirname, "..");
/** As long as the ids that providers give their calls. */
const CALL_ID = "call_Ab12Cd34Ef56Gh78Ij90Kl12";

type Shell = (command: string) => string;

interface Sample {
  name: string;
  command: string;
  /** Without any, it runs in this repository. */
  files?: Record<string, string>;
  needs?: string;
  /** For each failure, the texts that must survive. They come from the tool's own report, not from its log. */
  mustKeep(shell: Shell): string[][];
}

function vitestFailures(shell: Shell) {
  const { testResults } = JSON.parse(shell("vitest run --reporter=json 2>/dev/null"));
  return testResults
    .flatMap(({ assertionResults }) => assertionResults)
    .filter(({ status }) => status === "failed")
    .map(({ title, failureMessages }) => [title, failureMessages[0].split("\n")[0]]);
}

const nodeFailures = (shell: Shell) => JSON.parse(shell("node --test --test-reporter=./reporter.js"));

const tscErrors = (place: (file: string, line: string, column: string) => string[]) => (shell: Shell) =>
  [...shell("tsc --pretty false").matchAll(/^(.+)\((\d+),(\d+)\): (error .*)$/gm)].map(
    ([, file, line, column, text]) => [...place(file, line, column), text],
  );

/** This project's engine and stores, with one widely used field renamed where it is declared. */
function afterARename(): Record<string, string> {
  const sources = ["engine", "db"]
    .flatMap((folder) =>
      readdirSync(path.join(ROOT, folder), { recursive: true }).map((file) => `${folder}/${file}`),
    )
    .filter((file) => /(?<!\.test)\.ts$/.test(file));
  const files = Object.fromEntries(
    [...sources, "tsconfig.json"].map((file) => [file, readFileSync(path.join(ROOT, file), "utf8")]),
  );
  return { ...files, "db/scope.ts": files["db/scope.ts"].replace("userId: string", "ownerId: string") };
}

const GCC = "gcc -Wall -fsyntax-only order.c report.c";
const gccErrors = (shell: Shell) =>
  shell(`${GCC} -fno-diagnostics-show-caret`)
    .split("\n")
    .filter((line) => / (?:error|warning): /.test(line))
    .map((line) => [line]);

const vitest = (name: string, script: string): Sample => ({
  name: `\`npm test\`, ${name}`,
  command: "npm test",
  files: testProject("vitest", script),
  mustKeep: vitestFailures,
});
const nodeTest = (reporter: string): Sample => ({
  name: `\`npm test\`, node:test, ${reporter} reporter`,
  command: "npm test",
  files: { ...testProject("node", `node --test --test-reporter=${reporter}`), "reporter.js": NODE_REPORTER },
  mustKeep: nodeFailures,
});

const SAMPLES: Sample[] = [
  vitest("vitest", "vitest run"),
  vitest("vitest, verbose reporter", "vitest run --reporter=verbose"),
  nodeTest("tap"),
  nodeTest("spec"),
  {
    name: "`git log`",
    command: "git log",
    needs: "git rev-parse HEAD~3",
    mustKeep: (shell) =>
      shell("git log --format=%H%s")
        .trim()
        .split("\n")
        .map((commit) => [commit.slice(0, 7), commit.slice(40)]),
  },
  {
    name: "`tsc --pretty`",
    command: "tsc --pretty",
    files: TYPESCRIPT_PROJECT,
    mustKeep: tscErrors((file, line) => [`${file}:${line}:`]),
  },
  {
    name: "`tsc`, plain",
    command: "tsc",
    files: TYPESCRIPT_PROJECT,
    mustKeep: tscErrors((file, line) => [`${file}(${line},`]),
  },
  {
    name: "`tsc`, plain, after a rename",
    command: "tsc",
    files: afterARename(),
    mustKeep: tscErrors((file, line, column) => [file, `(${line},${column})`]),
  },
  { name: "`gcc -Wall`", command: GCC, files: C_PROJECT, needs: "gcc --version", mustKeep: gccErrors },
];

/** With no terminal and a bare environment, as in the sandbox. */
function run(command: string, cwd: string) {
  const PATH = [path.join(ROOT, "node_modules/.bin"), process.env.PATH].join(path.delimiter);
  const env = { PATH, HOME: process.env.HOME, TERM: "dumb", LANG: "C.UTF-8" };
  return spawnSync("bash", ["-c", `exec 2>&1; ${command}`], {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
}

function measure({ name, command, mustKeep }: Sample, folder: string) {
  const shell: Shell = (line) => run(line, folder).stdout;
  const raw = shell(command).trimEnd();
  const wanted = mustKeep(shell);
  if (wanted.length === 0) throw new Error(`${name} reported no failure:\n${raw}`);
  const shape = (limit: number) => shapeLog(raw, { printed: printedBy(command), limit, id: CALL_ID }).text;
  const keptIn = (text: string) =>
    wanted.filter((parts) => parts.every((part) => text.includes(part))).length;
  // The cap must not pass for shaping, so what the model sees counts only if it has lost no failure.
  const capped = shape(LIMITS.toolOutputChars);
  const shaped = keptIn(capped) === wanted.length ? capped : shape(Number.POSITIVE_INFINITY);
  const [rawTokens, shapedTokens] = [countTokens(raw), countTokens(shaped)];
  return {
    name,
    rawTokens,
    shapedTokens,
    cut: 1 - shapedTokens / rawTokens,
    wanted: wanted.length,
    kept: keptIn(shaped),
    keptUnderCap: keptIn(capped),
  };
}

/** Runs real tools, and measures what shaping cuts from their output. */
function measureShaping() {
  return SAMPLES.filter(({ needs }) => !needs || run(needs, ROOT).status === 0).map((sample) => {
    if (!sample.files) return measure(sample, ROOT);
    const folder = mkdtempSync(path.join(tmpdir(), "a0p-shop-"));
    try {
      symlinkSync(path.join(ROOT, "node_modules"), path.join(folder, "node_modules"));
      for (const [file, content] of Object.entries(sample.files)) {
        mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
        writeFileSync(path.join(folder, file), content);
      }
      return measure(sample, folder);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  });
}

export function shapingTable(): string {
  const rows = measureShaping().map(({ name, rawTokens, shapedTokens, cut, wanted, kept, keptUnderCap }) => [
    name,
    rawTokens,
    shapedTokens,
    `${Math.floor(cut * 100)}%`,
    `${kept} of ${wanted}`,
    `${keptUnderCap} of ${wanted}`,
    cut >= 0.6 && kept === wanted ? "yes" : "NO",
  ]);
  const head = [
    "Output",
    "Tokens",
    "Shaped",
    "Cut",
    "Failures or commits kept",
    "Under the cap",
    "Met (≥ 60%)",
  ];
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

if (process.argv[1] === import.meta.filename) console.log(shapingTable());
