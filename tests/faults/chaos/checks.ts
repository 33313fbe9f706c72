import { createHash } from "node:crypto";
import canonicalize from "canonicalize";
import { textOf, toolsOf } from "../../support/chat";
import { answerFor } from "../load/outside";

// Each check reads the evidence, and yields a sentence for each violation.

/** A message as it is stored, each time that it is, and what follows the first. */
export function storedOf({ conversations }, { conversationId, tag }) {
  const all = conversations.get(conversationId) ?? [];
  const copies = all.filter(({ id }) => id === tag);
  const next = copies[0] && all[all.indexOf(copies[0]) + 1];
  return { copies, answer: next?.role === "assistant" ? next : undefined };
}

function* messagesKept(evidence) {
  for (const message of evidence.messages) {
    const { tag, text, accepted, heard } = message;
    const { copies, answer } = storedOf(evidence, message);
    if (copies.length !== Number(accepted))
      yield `${tag} was ${accepted ? "accepted" : "refused"}, and is stored ${copies.length} times.`;
    else if (!accepted) continue;
    else if (textOf(copies[0]) !== text) yield `${tag} is stored as "${textOf(copies[0])}".`;
    else if (!answer?.metadata.outcome) yield `${tag} has no ended answer.`;
    else if (answer.metadata.outcome === "done" && textOf(answer) !== answerFor(tag))
      yield `${tag} is said to be answered, with "${textOf(answer)}".`;
    else if (heard !== undefined && textOf(answer) !== heard)
      yield `${tag} was heard as "${heard}", not as stored.`;
  }
}

const repeatsIn = (tags: string[]) => new Set(tags.filter((tag, at) => tags.indexOf(tag) !== at));

function* effectsOnce({ effects, visits, reminded }) {
  for (const tag of repeatsIn(effects)) yield `The command of ${tag} ran more than once.`;
  for (const tag of repeatsIn(visits.map(({ tag }) => tag)))
    yield `The site was reached more than once for ${tag}.`;
  for (const tag of repeatsIn(reminded)) yield `The reminder ${tag} came more than once.`;
}

function* effectsApproved({ visits }) {
  for (const { tag, approved } of visits) if (!approved) yield `The site was reached for ${tag}, unapproved.`;
}

/** A command that did not end well says so in brackets. */
const succeeded = (answer) =>
  answer &&
  toolsOf(answer).some(
    ({ state, output }) => state === "output-available" && !/^\[(Exit|Stop|End)/m.test(output),
  );

function* effectsReal(evidence) {
  const { messages, commands, schedules, effects, visits, reminded } = evidence;
  const happened = new Set([...effects, ...visits.map(({ tag }) => tag), ...reminded]);
  const claimed = [
    ...messages.filter((message) => succeeded(storedOf(evidence, message).answer)),
    ...commands.filter(({ exitCode }) => exitCode === 0),
    ...schedules.filter(({ kind }) => kind === "reminder"),
  ];
  for (const { tag } of claimed)
    if (!happened.has(tag)) yield `${tag} is said to be done, and left no trace.`;
}

function* limitsHeld({ overruns, accounts }) {
  for (const { person, billedMicros, limitMicros } of overruns)
    yield `The provider had billed ${person} ${billedMicros} micro-dollars, when the limit was ${limitMicros}.`;
  for (const { name, ledgerMicros, billedMicros, limitMicros, fundsMicros } of accounts) {
    if (ledgerMicros > Math.min(limitMicros, fundsMicros)) yield `${name}'s ledger is past the limit.`;
    if (ledgerMicros < billedMicros)
      yield `${name}'s ledger has ${ledgerMicros}, and the bill ${billedMicros}.`;
  }
}

function* paymentsOnce({ accounts }) {
  for (const { name, paidMicros, creditedMicros, giftMicros, ledgerMicros, balanceMicros } of accounts) {
    const left = giftMicros + paidMicros - ledgerMicros;
    if (creditedMicros !== paidMicros)
      yield `${name} paid ${paidMicros}, and was credited ${creditedMicros}.`;
    else if (balanceMicros !== left) yield `${name} should have ${left} left, and has ${balanceMicros}.`;
  }
}

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

/** Hashes each chain anew from its rows, with none of the product's code. The signatures are left to the product. */
function* chainsValid({ accounts }) {
  for (const { name, links, verdict } of accounts) {
    const before = (at) => links[at - 1]?.hash ?? sha256("a0p-genesis");
    const broken = links.findIndex(
      ({ event, hash }, at) => hash !== sha256(before(at) + canonicalize(event)),
    );
    if (broken >= 0) yield `${name}'s chain breaks at event ${broken + 1}.`;
    if (!verdict.valid || links.length === 0)
      yield `${name}'s chain does not verify: ${JSON.stringify(verdict)}`;
  }
}

const CHECKS = {
  "no accepted message lost": messagesKept,
  "no side effect repeated": effectsOnce,
  "no side effect without approval": effectsApproved,
  "no side effect claimed but missing": effectsReal,
  "no limit exceeded": limitsHeld,
  "every payment credited once": paymentsOnce,
  "nothing stuck": ({ unfinished }) => unfinished,
  "every chain valid": chainsValid,
  "no unexpected reply": ({ surprises }) => surprises,
};

/** The violations of each check, by its name. */
export const runChecks = (evidence): Record<string, string[]> =>
  Object.fromEntries(Object.entries(CHECKS).map(([name, check]) => [name, [...check(evidence)]]));
