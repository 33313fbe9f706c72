/** An entry's place in its conversation's tree. Lists of these are oldest first, and hold no summaries. */
export interface TreeNode {
  id: string;
  parentId: string | null;
  role: "user" | "assistant";
}

/** The entry and its ancestors, oldest first. */
export function pathTo(tree: readonly TreeNode[], id: string | null): TreeNode[] {
  const byId = new Map(tree.map((node) => [node.id, node]));
  const path: TreeNode[] = [];
  for (let node = byId.get(id ?? ""); node; node = byId.get(node.parentId ?? "")) path.push(node);
  return path.reverse();
}

/** Of the branches through this entry, the end of the one that grew last. */
export function newestLeaf(tree: readonly TreeNode[], id: string): string {
  const children = new Map<string | null, string[]>();
  for (const node of tree) children.set(node.parentId, [...(children.get(node.parentId) ?? []), node.id]);
  const below = new Set([id]);
  for (const each of below) for (const child of children.get(each) ?? []) below.add(child);
  return tree.findLast((node) => below.has(node.id) && !children.has(node.id))?.id ?? id;
}
