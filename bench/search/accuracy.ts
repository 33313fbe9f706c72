import { mean } from "@/engine/numbers";
import type { TestServer } from "@/tests/support/server";
import { LOCOMO } from "../shared-data";
import { locomoSamples } from "./locomo";
import { memberWith } from "./member";

const CATEGORIES = ["several turns", "a date", "an inference", "one turn"];
const LEAST = 0.75;

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

/** The share of each question's evidence that is among its first ten results. */
export async function accuracyRows(server: TestServer): Promise<string[][]> {
  const samples = locomoSamples();
  if (!samples) return [[`Skipped, since ${LOCOMO} is absent`, "", "", ""]];
  const scores: { found: number; category: number; sample: string }[] = [];
  for (const { conversations, questions, id: sample } of samples) {
    const { search } = await memberWith(server, conversations);
    for (const { question, evidence, category } of questions) {
      const ids = (await search(question)).map(({ sourceId }) => sourceId);
      scores.push({ category, sample, found: mean(evidence.map((id) => Number(ids.includes(id)))) });
    }
  }
  function row(name: string, some: typeof scores, hasTarget = false) {
    const share = mean(some.map(({ found }) => found));
    const target = hasTarget ? [`≥ ${LEAST * 100}%`, share >= LEAST ? "yes" : "NO"] : ["", ""];
    return [`${name} (${some.length} questions)`, percent(share), ...target];
  }
  const where = (test: (score: (typeof scores)[number]) => boolean) => scores.filter(test);
  const each = samples.map(({ id }) => mean(where(({ sample }) => sample === id).map(({ found }) => found)));
  return [
    row("LoCoMo evidence in the top 10", scores, true),
    [
      `… from the worst to the best of the ${samples.length} samples`,
      `${percent(Math.min(...each))} to ${percent(Math.max(...each))}`,
      "",
      "",
    ],
    ...CATEGORIES.map((needs, at) =>
      row(
        `… for answers that need ${needs}`,
        where(({ category }) => category === at + 1),
      ),
    ),
  ];
}
