import type { SpokenTurn } from "@/engine/edcm/transcript";
import { DBDC3, LOCOMO, readData } from "../shared-data";

export interface Labelled {
  subset: string;
  /** Every second dialogue is kept from the fit. */
  heldOut: boolean;
  /** The dialogue up to and including the labelled turn. */
  turns: SpokenTurn[];
  /** How many of 30 people called that turn a breakdown. */
  votes: number;
}

interface Dialogue {
  id: string;
  turns: { speaker: string; text: string; X?: number }[];
}

export function labelledTurns(): Labelled[] | undefined {
  const lines = readData(DBDC3)?.trim().split("\n");
  return lines?.flatMap((line, number) => {
    const { id, turns }: Dialogue = JSON.parse(line);
    const spoken = turns.map(({ speaker, text }) => ({ actor: speaker, text }));
    const place = { subset: id.split("/")[0] ?? "", heldOut: number % 2 === 1 };
    return turns.flatMap(({ X }, at) =>
      X === undefined ? [] : { ...place, turns: spoken.slice(0, at + 1), votes: X },
    );
  });
}

/** Each with its sessions joined, in order. */
export function friendlyConversations(): SpokenTurn[][] | undefined {
  const text = readData(LOCOMO);
  if (!text) return undefined;
  const samples: { conversation: Record<string, { speaker: string; text: string }[]> }[] = JSON.parse(text);
  return samples.map(({ conversation }) =>
    Object.entries(conversation)
      .filter(([key]) => /^session_\d+$/.test(key))
      .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
      .flatMap(([, turns]) => turns.map(({ speaker, text }) => ({ actor: speaker, text }))),
  );
}
