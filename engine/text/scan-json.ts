import { isCleanText } from "./clean-text";

/** Whether arrays and objects nest deeper than `limit`. Never recurses further than that. */
export function nestsDeeperThan(value: unknown, limit: number): boolean {
  if (value === null || typeof value !== "object") return false;
  return limit === 0 || Object.values(value).some((item) => nestsDeeperThan(item, limit - 1));
}

/** Whether any key or plain value inside `value` passes the test. Check the depth first. */
export function someLeaf(value: unknown, test: (leaf: unknown) => boolean): boolean {
  if (value === null || typeof value !== "object") return test(value);
  return Object.entries(value).some(([key, item]) => test(key) || someLeaf(item, test));
}

export function holdsUncleanText(value: unknown): boolean {
  return someLeaf(value, (leaf) => typeof leaf === "string" && !isCleanText(leaf));
}
