import fs from "node:fs";
import { basename } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { tempFolder } from "@/tests/support/temp-folder";
import { addToSeries, filesOf } from "./series";

const OTHERS = {
  "a0p-2020-01-01T000000Z.backup": "made by hand",
  "a0p-other-2020-01-01T000000Z.backup": "another a0p's",
  "a0p-mine-2020-01-01T000000Z.backup.kept": "a copy",
};

async function* content(fails: boolean) {
  yield Buffer.from("whole");
  if (fails) throw new Error("It broke off.");
}

it("keeps the latest whole backups and touches no other file, through failures and a clock that jumps", async () => {
  const step = fc.record({ second: fc.nat(4), fails: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 3 }),
      fc.array(step, { minLength: 1, maxLength: 6 }),
      async (keep, steps) => {
        const folder = tempFolder({
          ...OTHERS,
          "a0p-mine-2020-01-01T000000Z.backup.0123abcd.partial": "of a crash",
        });
        const series = { folder, prefix: "a0p-mine", keep };
        const made = [];
        for (const { second, fails } of steps)
          await addToSeries(series, second * 1000, content(fails)).then(
            ({ file }) => made.push(file),
            (error) => expect(error.message).toBe("It broke off."),
          );
        const kept = (await filesOf(series)).map(({ file }) => file);
        expect(kept).toHaveLength(Math.min(keep, steps.filter(({ fails }) => !fails).length));
        expect(kept).toEqual(expect.arrayContaining(made.slice(-1)));
        expect(fs.readdirSync(folder).sort()).toEqual(
          [...Object.keys(OTHERS), ...kept.map((file) => basename(file))].sort(),
        );
      },
    ),
    { seed: 11, numRuns: 15 },
  );
});

it("keeps the last days' backups, however many more are made by hand", async () => {
  const DAY = 86_400_000;
  const series = { folder: tempFolder(), prefix: "a0p-mine", keep: 2, keepMs: 2 * DAY };
  const days = async () => (await filesOf(series)).map(({ file }) => basename(file).slice(17, 19));
  for (const now of [0, DAY, DAY + 5000, DAY + 9000]) await addToSeries(series, now, content(false));
  expect(await days()).toEqual(["01", "02", "02", "02"]);
  for (const now of [3 * DAY, 4 * DAY]) await addToSeries(series, now, content(false));
  expect(await days()).toEqual(["04", "05"]);
});
