import fc from "fast-check";
import { expect, test } from "vitest";
import { newestLeaf, pathTo } from "./tree";

const trees = fc.array(fc.nat(), { minLength: 1, maxLength: 40 }).map((picks) =>
  picks.map((pick, at) => ({
    id: `e${at}`,
    parentId: pick % (at + 1) === at ? null : `e${pick % (at + 1)}`,
  })),
);

test("a switch lands on the newest entry whose path runs through the chosen one", () => {
  fc.assert(
    fc.property(trees, fc.nat(), (tree, pick) => {
      const chosen = tree[pick % tree.length];
      const newest = tree.findLast(({ id }) => pathTo(tree, id).includes(chosen));
      expect(newestLeaf(tree, chosen.id)).toBe(newest.id);
      expect(pathTo(tree, newest.id)[0].parentId).toBeNull();
    }),
    { seed: 3 },
  );
});
