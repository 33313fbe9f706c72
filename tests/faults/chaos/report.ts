import { noticesOf } from "../../support/chat";
import { countIn } from "../load/records";
import { storedOf } from "./checks";

const SHOWN_VIOLATIONS = 10;

function tally(names: string[]): string {
  const counts = new Map();
  for (const name of names.toSorted()) countIn(counts, name);
  return `${names.length}${names.length > 0 ? ` (${listed(counts)})` : ""}`;
}

const listed = (counts) => [...counts].map(([name, count]) => `${count} ${name}`).join(", ");

function workDone(evidence) {
  const { messages, commands, schedules, decisions, effects, visits, accounts, webhooks, refusals } =
    evidence;
  const answers = messages.flatMap((message) => storedOf(evidence, message).answer ?? []);
  const sum = (count) => accounts.reduce((total, account) => total + count(account), 0);
  return {
    "messages accepted": tally(answers.map(({ metadata }) => metadata.outcome)),
    "messages refused at a limit": messages.filter(({ accepted }) => !accepted).length,
    "notices in answers": tally(answers.flatMap(noticesOf).map(({ code }) => code)),
    "terminal commands": tally(commands.map(({ status }) => status)),
    "commands that left their mark": effects.length,
    approvals: tally([...decisions.values()].map((approved) => (approved ? "given" : "denied"))),
    "requests that reached the site": visits.length,
    schedules: tally(schedules.map(({ kind, outcome }) => `${kind} ${outcome}`)),
    "runs that asked to go on": evidence.letGoOn,
    payments: `${sum(({ payments }) => payments)}, by ${webhooks} webhooks`,
    "audit events": sum(({ links }) => links.length),
    refusals: listed(refusals),
  };
}

export function printReport(struck: { kind: string; form: string }[], evidence, results) {
  const kinds = [...new Set(struck.map(({ kind }) => kind))].sort();
  const formsOf = (kind) => struck.filter((fault) => fault.kind === kind).map(({ form }) => form);
  console.log(`\nFaults: ${struck.length}`);
  for (const kind of kinds) console.log(`  ${kind}: ${tally(formsOf(kind))}`);
  console.log("Work");
  for (const [what, count] of Object.entries(workDone(evidence))) console.log(`  ${what}: ${count}`);
  console.log("Checks");
  for (const [name, violations] of Object.entries<string[]>(results)) {
    console.log(`  ${name}: ${violations.length === 0 ? "holds" : `VIOLATED ${violations.length} times`}`);
    for (const violation of violations.slice(0, SHOWN_VIOLATIONS)) console.log(`    ${violation}`);
  }
}
