import { setTimeout as sleep } from "node:timers/promises";
import { diceOf } from "../dice";
import { browse, writeFile } from "./browsing";
import { chat, chatWithApproval, chatWithCommand } from "./chats";
import { openClient } from "./client";
import { reminder, scheduledCommand } from "./jobs";
import { buyCredits, raiseLimit } from "./money";
import { terminalCommand } from "./terminal";

const LANES_A_PERSON = 2;

/** One round of a lane's work. */
const workOf = (person) => [
  ...Array(8).fill(chat),
  ...Array(3).fill(chatWithCommand),
  ...Array(3).fill(chatWithApproval),
  ...Array(2).fill(browse),
  ...[terminalCommand, reminder, scheduledCommand, writeFile],
  person.capped ? raiseLimit : buyCredits,
];

/** Has every person work in several lanes at once, until `finish`. */
export function startLoad({ seed, servers, people, records, stripe, pauseMs, pastedChars = 0 }) {
  const abandon = new AbortController();
  let finishing = false;
  let tags = 0;
  let done = 0;

  const newTag = (person) => `${person.name}w${++tags}`;

  function openLane(person, name, reachable) {
    const context = { servers: reachable, records, signal: abandon.signal };
    // The client has dice of its own, since how often it must try again is a matter of timing.
    const client = openClient(context, person, diceOf(`${seed} client ${person.name} ${name}`));
    return { client, dice: diceOf(`${seed} ${person.name} ${name}`), person, records, stripe, pastedChars };
  }

  const perform = (work, lane, tag) =>
    work(lane, tag).then(
      () => done++,
      (error) =>
        records.surprises.push(`${tag}: ${abandon.signal.aborted ? "It never ended." : error.message}`),
    );

  async function runLane(person, n) {
    const lane = openLane(person, n, servers);
    const todo = [];
    while (!finishing) {
      if (todo.length === 0) todo.push(...lane.dice.shuffled(workOf(person)));
      await perform(todo.pop(), lane, newTag(person));
      await sleep(lane.dice.between(0, 2 * pauseMs));
    }
  }

  const lanes = people.flatMap((person) =>
    Array.from({ length: LANES_A_PERSON }, (_, n) => runLane(person, n)),
  );
  return {
    /** Begins one more piece of work, on this server alone, and gives its tag. */
    beginOn(server, work) {
      const tag = newTag(people[0]);
      lanes.push(perform(work, openLane(people[0], tag, [server]), tag));
      return tag;
    },
    /** How many pieces of work have been seen to their end. */
    done: () => done,
    /** Begins nothing more. What has not ended within the time is a surprise. */
    async finish(patienceMs: number) {
      finishing = true;
      const timer = setTimeout(() => abandon.abort(), patienceMs);
      await Promise.all(lanes);
      clearTimeout(timer);
    },
  };
}
