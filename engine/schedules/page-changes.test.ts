import fc from "fast-check";
import { expect, it } from "vitest";
import { comparableText, pageChanges } from "./page-changes";

it("compares words, not spacing or the addresses of links", () => {
  expect(comparableText("Buy  now <https://shop.test/?visit=1>\r\n\r\n $5 ")).toBe("Buy now\n$5");
  expect(comparableText("12:00:01\nPrice: $5", "price")).toBe("Price: $5");
});

it("shows a change with the lines around it, and briefly without them", () => {
  expect(pageChanges("Kettle\nSold out\nToaster", "Kettle\nIn stock\nToaster")).toEqual({
    full: "  Kettle\n- Sold out\n+ In stock\n  Toaster",
    brief: "- Sold out\n+ In stock",
  });
});

it("shows a change that lies far along one line", () => {
  const json = (price) => JSON.stringify({ filler: "x".repeat(50_000), price });
  expect(pageChanges(json(5), json(4)).brief).toMatch(/"price":5}\n.*"price":4}$/);
});

it("has something short to show for any two texts that differ", () => {
  const page = fc
    .array(fc.string({ unit: "binary", maxLength: 6 }))
    .map((lines) => comparableText(lines.join("\n")));
  fc.assert(
    fc.property(page, page, (before, after) => {
      const { brief } = pageChanges(before, after);
      expect(brief === "").toBe(before === after);
      expect(brief.isWellFormed()).toBe(true);
    }),
    { seed: 6 },
  );
  const long = (word) => Array.from({ length: 20_000 }, (_, at) => `${word} ${at}`).join("\n");
  expect(pageChanges(long("old"), long("new")).full).toMatch(
    /^\+ new 0.{7900,8000}More has changed than is shown\.\]$/s,
  );
});
