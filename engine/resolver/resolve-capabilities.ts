import type { Service } from "@/engine/connections/connection";
import type { Charter } from "@/engine/jobs/run";
import { isInCharter } from "@/engine/jobs/under-charter";
import { isBarred } from "@/engine/members/barred";
import type { Terms } from "@/engine/members/terms";
import type { Settings } from "@/engine/settings/registry";
import type { Tool } from "@/engine/tools/tool";
import { type Capability, capabilityRef, FAMILIES, type Family } from "./catalogue";
import { BY_DEFAULT, BY_OWNER, CORE, type Layers, withAvailability } from "./layers";
import type { CapabilityItem, Ruling, Shortage } from "./resolution";
import { familiesOf, familyOf } from "./tool-families";

export interface ToolsAtHand {
  /** Every tool that a turn of this kind could have, switched on or not. */
  tools: readonly Tool<never>[];
  settings: Settings;
  /** A member's. */
  terms?: Terms;
  connected: readonly Service[];
  sandboxWorks: boolean;
  serverless?: boolean;
}

const REGISTERED: Ruling = { ...BY_DEFAULT, provenance: "capability-registry" };
const barred = (reason: Ruling["reason"], provenance = REGISTERED.provenance): Ruling => ({
  permitted: false,
  scope: "core",
  provenance,
  reason,
});

function rule(layers: Layers, capability: Capability): Ruling {
  const { inRooms, needsFilesystem } = FAMILIES[capability] ?? {};
  if (capability === "core") return CORE;
  if (inRooms === "never" && layers.inRoom) return barred("would-run-outside-room", CORE.provenance);
  const start =
    inRooms === "open"
      ? REGISTERED
      : layers.privately(REGISTERED, "capability-present-but-not-enabled-for-scope");
  const ruling = layers.rule(capabilityRef(capability), start);
  const lacksFilesystem = ruling.permitted && needsFilesystem && !rule(layers, "filesystem").permitted;
  return lacksFilesystem ? barred("needs-filesystem") : ruling;
}

const isOnThisHost = (capability: Capability, { serverless }: ToolsAtHand) =>
  !(serverless && capability === "commands");

function shortageOf(capability: Capability, hasTools: boolean, atHand: ToolsAtHand): Shortage | undefined {
  const service = FAMILIES[capability]?.service;
  if (!isOnThisHost(capability, atHand)) return "not-on-this-host";
  if (!hasTools) return "switched-off";
  if (service && !atHand.connected.includes(service)) return "not-connected";
  return capability === "commands" && !atHand.sandboxWorks ? "sandbox-unusable" : undefined;
}

function configState(family: Family | undefined, ruling: Ruling, shortage: Shortage | undefined) {
  if (shortage === "not-connected") return "missing-private-config";
  if (ruling.provenance === "room-default") return "private-config-required";
  return !family || family.service ? "configured-private" : "not-required";
}

const canAsk = ({ effect, reach, needsConsent }: Tool<never>, { workspaceWrites }: Settings) =>
  Boolean(needsConsent || (effect !== "read" && reach) || (effect === "write" && workspaceWrites === "ask"));

export function resolveCapabilities(layers: Layers, atHand: ToolsAtHand, charter?: Charter | null) {
  const { settings } = atHand;
  const ruleOn = (capability: Capability) =>
    isBarred(atHand.terms, capability) ? BY_OWNER : rule(layers, capability);
  const families = new Map<Capability, { ruling: Ruling; members: Tool<never>[] }>();
  for (const tool of atHand.tools) {
    const capability = familyOf(tool);
    const family = families.get(capability) ?? { ruling: ruleOn(capability), members: [] };
    family.members.push(tool);
    families.set(capability, family);
  }
  const isPermitted = (capability: Capability) =>
    (families.get(capability)?.ruling ?? ruleOn(capability)).permitted;

  return [...families].map(([capability, { ruling: bound, members }]): CapabilityItem => {
    const family = FAMILIES[capability];
    const isHere = isOnThisHost(capability, atHand);
    const on = members.filter((tool) => isHere && (tool.isOn?.(settings) ?? true));
    const chartered = charter ? on.filter(({ name }) => isInCharter(name, charter)) : on;
    const isLeftOut = bound.permitted && on.length > 0 && chartered.length === 0;
    const ruling = isLeftOut ? barred("not-in-job-charter", "job-charter") : bound;
    const shortage = shortageOf(capability, on.length > 0, atHand);
    return {
      ref: capabilityRef(capability),
      label: family?.label ?? `MCP server ${members[0]?.added?.server}`,
      capability,
      ...withAvailability(ruling, shortage),
      config_state: configState(family, ruling, shortage),
      // Only the user can permit one that is not.
      approval_required:
        ruling !== BY_OWNER && (!ruling.permitted || chartered.some((tool) => canAsk(tool, settings))),
      tools: chartered.filter((tool) => familiesOf(tool).every(isPermitted)).map(({ name }) => name),
    };
  });
}
