import { seededRandom } from "@/engine/random";

export function diceOf(seed: string) {
  const random = seededRandom(seed);
  const upTo = (bound: number) => Math.floor(random() * bound);
  return {
    chance: (share: number) => random() < share,
    between: (least: number, most: number) => least + upTo(most - least + 1),
    pick: <T>(items: readonly T[]) => items[upTo(items.length)],
    shuffled: <T>(items: readonly T[]) =>
      items
        .map((item) => ({ item, place: random() }))
        .sort((a, b) => a.place - b.place)
        .map(({ item }) => item),
  };
}
