import { expect, it } from "vitest";
import { resolveSettings } from "@/engine/settings/registry";
import { budgetWarning } from "./budget-warning";
import { INBOX } from "./notification";
import { pushMessages } from "./push-message";
import { isQuiet } from "./push-plan";

it.each([
  ["22:00", "07:00", "2027-01-04T20:59Z", false],
  ["22:00", "07:00", "2027-01-04T21:00Z", true],
  ["22:00", "07:00", "2027-01-05T05:59Z", true],
  ["22:00", "07:00", "2027-01-05T06:00Z", false],
  // The morning after the clocks went forward.
  ["22:00", "07:00", "2027-03-28T05:00Z", false],
  ["13:00", "15:00", "2027-01-04T12:30Z", true],
  ["13:00", "15:00", "2027-01-04T23:00Z", false],
  ["07:00", "07:00", "2027-01-04T06:00Z", false],
])("from %s until %s in Berlin, %s is quiet: %s", (quietFrom, quietUntil, now, quiet) => {
  const settings = resolveSettings({ quietHours: true, quietFrom, quietUntil, timeZone: "Europe/Berlin" });
  expect(isQuiet(settings, Date.parse(now))).toBe(quiet);
  expect(isQuiet({ ...settings, quietHours: false }, Date.parse(now))).toBe(false);
});

it.each([
  ["month", 749, false, undefined],
  ["month", 750, false, "budget:month:2027-01-01:75"],
  ["month", 750, true, "budget:month:2027-01-01:75"],
  ["month", 900, false, "budget:month:2027-01-01:90"],
  ["month", 900, true, "budget:month:2027-01-01:reached:1000"],
  ["day", 990, false, "budget:day:2027-01-04:reached:1000"],
  ["turn", 1000, true, undefined],
])("a limit for the %s with %i of 1,000 spent (refused: %s) warns under %s", (scope, spent, refused, key) => {
  expect(budgetWarning({ scope, spent, held: 0, most: 1000 }, "2027-01-04", refused)?.key).toBe(key);
});

it("keeps the longest push within what a push service takes", () => {
  const longest = {
    id: crypto.randomUUID(),
    title: "\u0001".repeat(INBOX.titleChars),
    body: "\u0001".repeat(INBOX.bodyChars),
    href: `/${"\u0001".repeat(179)}`,
  };
  const messages = [...pushMessages([longest]), ...pushMessages(Array(500).fill(longest))];
  expect(messages).toHaveLength(2);
  for (const message of messages)
    expect(Buffer.byteLength(JSON.stringify(message))).toBeLessThanOrEqual(3993);
});

it("rounds what has been spent to cents", () => {
  const limit = { scope: "month", spent: 18_812_345, held: 0, most: 25_000_000 };
  expect(budgetWarning(limit, "2027-01-04").body).toMatch(/^\$18\.81 of \$25\.00 is used/);
});
