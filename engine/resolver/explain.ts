import type { BoundReason, Reason } from "./resolution";
import type { Layer } from "./scope";

const WORDS: Record<Exclude<Reason, BoundReason>, string> = {
  "always-applies": "It always applies.",
  "write-like-flow": "The agent can change things here, so this cannot be turned off.",
  "read-only-flow": "Nothing can be changed here, so there is nothing to approve.",
  "on-by-default": "It is on unless you turn it off.",
  "not-bound-here": "It applies only where you turn it on.",
  "unmapped-channel": "It is private, others read along, and nothing is set for this place yet.",
  "private-not-bound-in-room": "It is private, and others read along.",
  "capability-present-but-not-enabled-for-scope": "It reaches what is private, and others read along.",
  "needs-filesystem": "It needs your workspace, which is off here.",
  "barred-by-owner": "The server's owner has closed it to your account.",
  "would-run-outside-room": "Such a task would run outside this room's limits, so it cannot be set up here.",
  "not-in-job-charter": "The job was not given these tools.",
  "switched-off": "It is switched off in your settings.",
  "nothing-stored": "There is none yet.",
  "not-connected": "It is not connected yet.",
  "sandbox-unusable": "The sandbox does not work on this server.",
  "not-on-this-host": "This host cannot run commands itself. Your other machines can.",
};

const WHERE: Record<Layer, string> = {
  global: "everywhere",
  category: "for the category",
  channel: "for the channel",
  thread: "for the thread",
};

const isPlain = (reason: Reason): reason is keyof typeof WORDS => Object.hasOwn(WORDS, reason);

/** A reason in plain words, which name no room. `where` says better where its binding is, such as "here". */
export function explain(reason: Reason, where?: string): string {
  if (isPlain(reason)) return WORDS[reason];
  const layer = WHERE[reason.split("-").at(-2) as Layer];
  if (reason.startsWith("overridden")) return `Another takes its place ${layer}.`;
  if (reason.endsWith("disable")) return `You turned it off ${where ?? layer}.`;
  return `You turned it on ${where ?? layer}${reason.endsWith("override") ? ", over what wider places say" : ""}.`;
}
