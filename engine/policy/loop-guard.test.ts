import fc from "fast-check";
import { expect, it } from "vitest";
import { findLoop, loopNotice } from "./loop-guard";

const step = (name, wrote, state) => (what, output) => ({
  type: "tool",
  name,
  input: { what },
  output,
  wrote,
  state,
});
const edit = (what) => step("edit_file", true, "done")(what, "Replaced 1 match.");
const passes = step("run_command", true, "done");
const fails = step("run_command", true, "failed");
const search = step("search_files", false, "done");
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).flat();

/** Plays rounds, each a call or several, and gives the number of calls made before a refusal, and the notice. */
function play(rounds) {
  const parts = [];
  let made = 0;
  for (const round of rounds) {
    parts.push({ type: "round", state: "done" });
    for (const planned of round.together ?? [round]) {
      const call = { ...planned, callId: `call${made}` };
      const output = findLoop({ ...call, state: "proposed", output: undefined }, parts);
      if (output) return [made, loopNotice([{ ...call, refusedBy: "S3", output }])];
      parts.push(call);
      made += 1;
    }
  }
}

it.each([
  ["one read", times(9, () => search("a", "none")), 2, "same call"],
  ["two reads in turn", times(9, () => [search("a", "1"), search("b", "2")]), 4, "same call"],
  [
    "two commands in turn",
    times(9, () => [passes("status", "clean"), fails("push", "denied")]),
    4,
    "circles",
  ],
  [
    "an edit and its undoing",
    times(9, () => [edit("x"), fails("test", "X"), edit("y"), fails("test", "Y")]),
    8,
    "circles",
  ],
  [
    "a cycle whose timings vary",
    times(9, (n) => [edit("x"), fails("test", `X at 09:00:0${n} in 1.${n}s`)]),
    4,
    "circles",
  ],
  [
    "a cycle of shortened results",
    times(9, (n) => [edit("x"), fails("test", `X {"id":"call${2 * n + 1}"}`)]),
    4,
    "circles",
  ],
  [
    "edits that change nothing of a failure",
    times(9, (n) => [edit(n), fails("test", `X (${n}ms)`)]),
    11,
    "same failure",
  ],
  ["new words with the same result", times(9, (n) => search(n, "No matches.")), 5, "same result"],
  ["new commands with the same failure", times(9, (n) => fails(n, "No network.")), 5, "same result"],
])("ends %s", (_, rounds, made, notice) => {
  expect(play(rounds)).toEqual([made, expect.stringContaining(notice)]);
});

it.each([
  [
    "edit and retest, with fewer failures each time",
    times(20, (n) => [edit(n), fails("test", `${20 - n} failed`)]),
  ],
  ["edit and retest, passing each time", times(20, (n) => [edit(n), passes("test", "ok")])],
  [
    "three fixes that miss, and one that works",
    [...times(4, (n) => [fails("test", "X"), edit(n)]), passes("test", "ok")],
  ],
  [
    "the same two steps, which get further",
    times(20, (n) => [passes("next", "ok"), passes("status", `${n} done`)]),
  ],
  ["many quiet commands", times(20, (n) => passes(`mkdir ${n}`, "(no output)"))],
  ["many edits", times(20, edit)],
  [
    "searches made together that find nothing",
    times(3, (r) => ({ together: times(9, (n) => search([r, n], "No matches.")) })),
  ],
])("lets be %s", (_, rounds) => {
  expect(play(rounds)).toBeUndefined();
});

const anyStep = fc
  .tuple(fc.constantFrom(passes, fails, search), fc.nat(3), fc.nat(1))
  .map(([make, what, output]) => make(what, `${output}`));

it("ends any cycle of up to eight steps by the start of its third lap, whatever came before", () => {
  fc.assert(
    fc.property(
      fc.array(anyStep, { maxLength: 6 }),
      fc.array(anyStep, { minLength: 1, maxLength: 8 }),
      (start, lap) => {
        expect(play([...start, ...times(3, () => lap)])[0]).toBeLessThanOrEqual(
          start.length + 2 * lap.length,
        );
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

it("never ends work in which each new edit changes what the checks say", () => {
  const checks = fc.uniqueArray(fc.tuple(fc.constantFrom(passes, fails, search), fc.nat(3)), {
    maxLength: 4,
    selector: ([, what]) => what,
  });
  fc.assert(
    fc.property(fc.array(checks, { maxLength: 15 }), (laps) => {
      const work = laps.flatMap((lap, n) => [edit(n), ...lap.map(([make, what]) => make(what, `${n} left`))]);
      expect(play(work)).toBeUndefined();
    }),
    { seed: 1, numRuns: 300 },
  );
});
