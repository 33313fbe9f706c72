import fc from "fast-check";
import { expect, it } from "vitest";
import { FORMAT_NAMES } from "@/engine/import/conversation";
import { fileOfBytes } from "@/lib/import/reading/history-file";
import { readHistory } from "@/lib/import/reading/read-history";
import { HISTORY_TEXTS } from "../samples";
import { fuzzParser } from "./fuzz-parser";
import { PARSER_FUZZERS } from "./properties";

const RUNS = { imports: 200, skills: 100, "edit proposals": 200, "message splitting": 30 };

it.each(Object.keys(PARSER_FUZZERS))(
  "%s: takes or refuses whatever mutation makes of a real input",
  async (name) => {
    const { taken, findings } = await fuzzParser(PARSER_FUZZERS[name], { seed: 7, runs: RUNS[name] });
    expect(findings).toEqual([]);
    expect(taken).toBeGreaterThan(RUNS[name] / 5);
  },
);

it("starts from a sound file in every format that can be imported", async () => {
  const formats = new Set();
  for (const text of HISTORY_TEXTS)
    for await (const { conversation } of readHistory(fileOfBytes("history", Buffer.from(text))))
      formats.add(conversation.format);
  expect([...formats].sort()).toEqual(Object.keys(FORMAT_NAMES).sort());
});

it("reports a parser that throws, with its input", async () => {
  const broken = { inputs: fc.constant("{"), check: (text) => JSON.parse(text) };
  const { findings } = await fuzzParser(broken, { seed: 7, runs: 1 });
  expect(findings).toEqual([expect.stringMatching(/^SyntaxError.*'\{'$/s)]);
});
