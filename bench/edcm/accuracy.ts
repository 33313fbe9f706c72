import { evaluate, evaluateRead, readConversation } from "@/engine/edcm/evaluate";
import { DBDC3, LOCOMO } from "../shared-data";
import { friendlyConversations, type Labelled, labelledTurns } from "./data";
import { auc, outerThirds } from "./statistics";

export type Row = [measure: string, result: string, target?: string, met?: boolean];

const skipped = (name: string): Row[] => [[`Skipped: \`../shared/data/${name}\` is absent`, ""]];

/** DA at each labelled turn, from the dialogue up to and including it. */
export function breakdownRows(): Row[] {
  const scored = labelledTurns()?.map((row) => ({
    ...row,
    da: evaluate({ turns: row.turns }).metrics.DA.value,
  }));
  if (!scored) return skipped(DBDC3);
  const areaOf = (belongs: (row: Labelled) => boolean) => {
    const { fewest, most } = outerThirds(scored.filter(belongs));
    return auc(
      fewest.map(({ da }) => da),
      most.map(({ da }) => da),
    );
  };
  const judged = (name: string, area: number): Row => [
    name,
    area.toFixed(3),
    "≥ 0.62, aim 0.75",
    area >= 0.62,
  ];
  return [
    judged(
      `DA's AUC on DBDC3, all ${scored.length.toLocaleString("en")} labelled turns`,
      areaOf(() => true),
    ),
    judged(
      "The held-out half",
      areaOf(({ heldOut }) => heldOut),
    ),
    ...[...new Set(scored.map(({ subset }) => subset))].map(
      (name): Row => [
        `The held-out half of ${name}`,
        areaOf(({ subset, heldOut }) => heldOut && subset === name).toFixed(3),
      ],
    ),
  ];
}

/** Once under the speakers' own names, and once as if the first were a user and the second an assistant. */
export function friendlyRows(): Row[] {
  const conversations = friendlyConversations();
  if (!conversations) return skipped(LOCOMO);
  const asChats = conversations.map((turns) =>
    turns.map(({ actor, text }) => ({ actor: actor === turns[0]?.actor ? "user" : "assistant", text })),
  );
  return Object.entries({
    "LoCoMo turns on which a directive fires": conversations,
    "The same, as user and assistant": asChats,
  }).map(([name, all]) => {
    const fired = all.flatMap((turns) => {
      const read = readConversation({ turns });
      return read.said.map(
        (_, at) => evaluateRead({ ...read, said: read.said.slice(0, at + 1) }).directives.length > 0,
      );
    });
    const count = fired.filter(Boolean).length;
    const share = count / fired.length;
    return [
      name,
      `${(100 * share).toFixed(2)}% (${count} of ${fired.length.toLocaleString("en")})`,
      "< 2%",
      share < 0.02,
    ];
  });
}
