import { readdirSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { describeSettings, resolveSettings } from "@/engine/settings/registry";
import { EMERGENCY_STOP, NEW_THINGS, pagesFor, settingsFor } from "./destinations";
import { rank } from "./rank";

const OWNER = { isOwner: true, isBilled: true };
const settings = describeSettings(resolveSettings({}), { slots: {}, tools: {} });
const pathOf = ({ href }) => href.split("?")[0];
const titles = (choices, typed) =>
  rank([{ name: "All", choices }], typed).flatMap((group) => group.choices.map(({ title }) => title));

test("it leads to every page that needs no id, and nowhere else", () => {
  const pages = readdirSync("app/(app)", { recursive: true })
    .filter((file) => file.endsWith("page.tsx") && !file.includes("["))
    .map((file) => `/${file.replace(/\(\w+\)\//g, "").replace(/\/?page\.tsx$/, "")}`);
  const offered = [...NEW_THINGS, ...pagesFor(OWNER), ...settingsFor(OWNER, settings)].map(pathOf);
  expect(new Set(offered)).toEqual(new Set(pages));
});

test("a member is not offered the owner's pages, nor a free server the settings of plans", () => {
  const audience = { isOwner: false, isBilled: false };
  expect(pagesFor(audience).filter(({ href }) => href.includes("admin"))).toEqual([]);
  expect(settingsFor(audience, settings).map(pathOf)).not.toContain("/pricing");
});

test("every page and setting is first for its own name", () => {
  for (const choices of [pagesFor(OWNER), settingsFor(OWNER, settings)])
    for (const { title } of choices) expect(titles(choices, title)[0]).toBe(title);
});

test("a title's start beats its middle, which beats a description; case, accents and order do not count", () => {
  const choices = [
    { title: "Other", detail: "A café" },
    { title: "Decaf" },
    { title: "Old Café" },
    { title: "Café list" },
    { title: "Tea" },
  ];
  expect(titles(choices, "CAF")).toEqual(["Café list", "Old Café", "Decaf", "Other"]);
  expect(titles(choices, "cafe old")).toEqual(["Old Café"]);
  expect(titles([{ title: "東京の天気" }, { title: "🎉" }], "天気")).toEqual(["東京の天気"]);
});

test("any title is found by itself", () => {
  const title = fc.string({ unit: "grapheme", minLength: 1 });
  fc.assert(
    fc.property(title, (text) => void expect(titles([{ title: text }], text)).toEqual([text])),
    { seed: 11 },
  );
});

test.each([
  ["api key", "Models"],
  ["invite", "Admin"],
  ["two factor", "Account"],
  ["2FA", "Account"],
])("%s finds %s", (typed, title) => expect(titles(pagesFor(OWNER), typed)).toContain(title));

test("no two pages have the same title", () => {
  const all = pagesFor(OWNER).map(({ title }) => title);
  expect(all).toEqual([...new Set(all)]);
});

test("the emergency stop is first for its own words, and absent on the way to any other", () => {
  const choices = [...pagesFor(OWNER), ...settingsFor(OWNER, settings), { title: "Stop" }, EMERGENCY_STOP];
  for (const typed of ["stop", "Halt", "emerg", "emergency", "emergency st", "Emergency stop"])
    expect(titles(choices, typed)[0]).toBe("Emergency stop");
  for (const typed of [
    "e",
    "em",
    "emer",
    "s",
    "sto",
    "hal",
    "turn",
    "resume",
    "stopwatch",
    "emergency contacts",
  ])
    expect(titles(choices, typed)).not.toContain("Emergency stop");
});
