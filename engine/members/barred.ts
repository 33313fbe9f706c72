import { AppError } from "@/engine/errors";
import { type Capability, FAMILIES } from "@/engine/resolver/catalogue";
import type { Terms } from "./terms";

/** All MCP servers together. */
const MCP = "mcp";
/** These cost nothing and reach nothing, and a turn needs the first. */
const NEVER_BARRED: readonly string[] = ["core", "room_purpose"];

const withoutYour = (label: string) => label.replace(/^Your ./, (start) => start.slice(-1).toUpperCase());

/** The families of tools that the owner can close to members, with their words. */
export const BARRABLE: Record<string, string> = Object.fromEntries([
  ...Object.entries(FAMILIES).flatMap(([name, family]) =>
    family && name !== "other" && !NEVER_BARRED.includes(name) ? [[name, withoutYour(family.label)]] : [],
  ),
  [MCP, "MCP servers"],
]);

const nameOf = (capability: Capability) => (capability.startsWith(`${MCP}/`) ? MCP : capability);

/** A family that works on the workspace goes with it. */
export function isBarred(terms: Terms | undefined, capability: Capability): boolean {
  const barred = terms?.barredTools;
  if (!barred?.length || NEVER_BARRED.includes(capability)) return false;
  const needsFilesystem = FAMILIES[capability]?.needsFilesystem === true;
  return barred.includes(nameOf(capability)) || (needsFilesystem && barred.includes("filesystem"));
}

export const toolsBarred = (capability: Capability) =>
  new AppError("forbidden", `The owner has closed “${BARRABLE[nameOf(capability)]}” to your account.`);

export const slotBarred = (slot: string) =>
  new AppError(
    "forbidden",
    `The owner has closed slot ${slot} to your account. Choose another, or add a key of your own under Account → Models.`,
  );
