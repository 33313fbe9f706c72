import { createHash, randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { extendChain, genesis } from "@/engine/audit/chain";
import { tempFolder } from "../../support/temp-folder";
import { answerFor } from "../load/outside";
import { runChecks } from "./checks";
import { openBallast } from "./small-disk";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const ports = { sha256, randomHex: () => randomBytes(16).toString("hex"), timestamp: () => "2027-01-01" };

/** A small run in which nothing went wrong. */
function soundEvidence() {
  const ran = { type: "dynamic-tool", state: "output-available", output: "" };
  const exchange = (tag, text) => [
    { id: tag, role: "user", parts: [{ type: "text", text }] },
    {
      role: "assistant",
      metadata: { outcome: "done" },
      parts: [ran, { type: "text", text: answerFor(tag) }],
    },
  ];
  const drafts = Array(3).fill({ type: "turn", action: "turn.ended", actor: "agent" });
  const money = { limitMicros: 50, fundsMicros: 110, giftMicros: 100, paidMicros: 10, creditedMicros: 10 };
  const spending = { billedMicros: 30, ledgerMicros: 40, balanceMicros: 70 };
  const links = extendChain(genesis(sha256), drafts, ports);
  return {
    messages: [
      { tag: "p0w1", conversationId: "c", text: "Run p0w1", accepted: true, heard: answerFor("p0w1") },
      { tag: "p0w2", conversationId: "c", text: "Visit p0w2", accepted: true },
      { tag: "p0w3", conversationId: "c", text: "Answer p0w3", accepted: false },
    ],
    conversations: new Map([["c", [...exchange("p0w1", "Run p0w1"), ...exchange("p0w2", "Visit p0w2")]]]),
    commands: [{ tag: "p0w4", exitCode: 0 }],
    schedules: [{ tag: "p0w5", kind: "reminder" }],
    effects: ["p0w1", "p0w4"],
    visits: [{ tag: "p0w2", approved: true }],
    reminded: ["p0w5"],
    accounts: [{ name: "p0", ...money, ...spending, links, verdict: { valid: true } }],
    ...{ overruns: [], unfinished: [], surprises: [] },
  };
}

const violated = (evidence) =>
  Object.entries(runChecks(evidence)).flatMap(([name, violations]) => (violations.length > 0 ? name : []));
const stored = (evidence) => evidence.conversations.get("c");
const amend = (find, changes) => (evidence) => Object.assign(find(evidence), changes);
const account = ({ accounts }) => accounts[0];

const PLANTED = {
  "no accepted message lost": {
    "a message that is gone": (evidence) => stored(evidence).splice(0, 2),
    "a message stored twice": (evidence) => stored(evidence).push(stored(evidence)[0]),
    "a message that was altered": amend((evidence) => stored(evidence)[0].parts[0], { text: "Run" }),
    "a refused message that was stored": amend(({ messages }) => messages[1], { accepted: false }),
    "a message without an answer": (evidence) => stored(evidence).pop(),
    "half an answer": amend((evidence) => stored(evidence)[3].parts[1], { text: "This is the" }),
    "an answer other than was heard": amend(({ messages }) => messages[0], { heard: "Something else" }),
  },
  "no side effect repeated": {
    "a command": ({ effects }) => effects.push("p0w1"),
    "a request": ({ visits }) => visits.push(visits[0]),
    "a reminder": ({ reminded }) => reminded.push("p0w5"),
  },
  "no side effect without approval": { "a request": amend(({ visits }) => visits[0], { approved: false }) },
  "no side effect claimed but missing": {
    "the agent's command": ({ effects }) => effects.shift(),
    "the terminal's command": ({ effects }) => effects.pop(),
    "a request": ({ visits }) => visits.pop(),
    "a reminder": ({ reminded }) => reminded.pop(),
  },
  "no limit exceeded": {
    "a bill past the limit": ({ overruns }) => overruns.push({ person: "p0" }),
    "a ledger past the limit": amend(account, { limitMicros: 39 }),
    "a ledger past the credits": amend(account, { fundsMicros: 39 }),
    "a ledger below the bill": amend(account, { billedMicros: 41 }),
  },
  "every payment credited once": {
    "one credited twice": amend(account, { creditedMicros: 20 }),
    "one lost": amend(account, { creditedMicros: 0 }),
    "a call paid for twice": amend(account, { balanceMicros: 60 }),
  },
  "nothing stuck": { "a turn": ({ unfinished }) => unfinished.push("turn 1 is running") },
  "every chain valid": {
    "an altered event": amend((evidence) => account(evidence).links[1].event, { actor_id: "user" }),
    "a missing event": (evidence) => account(evidence).links.splice(1, 1),
    "no events": amend(account, { links: [] }),
    "a bad signature": amend(account, { verdict: { valid: false } }),
  },
  "no unexpected reply": { "a 500": ({ surprises }) => surprises.push("/api/chat answered 500") },
};

it("finds nothing in a sound run, and has a planted violation for each check", () => {
  expect(runChecks(soundEvidence())).toEqual(
    Object.fromEntries(Object.keys(PLANTED).map((name) => [name, []])),
  );
});

it.each(
  Object.entries(PLANTED).flatMap(([check, ways]) => Object.entries(ways).map((way) => [check, ...way])),
)("%s: fails, alone, for %s", (check, _what, plant) => {
  const evidence = soundEvidence();
  plant(evidence);
  expect(violated(evidence)).toEqual([check]);
});

it("will not fill a disk that is not the run's own", () => {
  const folder = tempFolder();
  expect(() => openBallast(folder)).toThrow("not the run's own small disk");
  expect(existsSync(join(folder, "ballast"))).toBe(false);
});
