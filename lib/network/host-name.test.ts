import fc from "fast-check";
import { expect, test } from "vitest";
import { covers, formatHostName, parseHostName } from "./host-name";

test.each([
  [" Example.COM. ", "example.com"],
  ["example.com:08080", "example.com:8080"],
  ["bücher.example", "xn--bcher-kva.example"],
  ["0x7f.1:80", "127.0.0.1:80"],
  ["[0:0::1]:443", "[::1]:443"],
])("%j is spelled %s", (text, spelling) => {
  expect(formatHostName(parseHostName(text))).toBe(spelling);
});

test.each([
  "",
  ".",
  "*",
  "*.a.com",
  ".a.com",
  "https://a.com",
  "a.com/x",
  "u@a.com",
  "a b",
  "a:0",
  "a:70000",
  "-a",
])("%j is no host name", (text) => expect(parseHostName(text)).toBeUndefined());

test("a bare name covers the two web ports of that host alone", () => {
  expect([443, 80, 22].map((port) => covers(["a.com"], "A.com.", port))).toEqual([true, true, false]);
  expect([8080, 443].map((port) => covers(["a.com:8080"], "a.com", port))).toEqual([true, false]);
  expect(["x.a.com", "xa.com", "a.com.x", "*"].some((host) => covers(["a.com", "*"], host, 443))).toBe(false);
});

test("a name's spelling is stable", () => {
  const texts = fc.oneof(
    fc.domain(),
    fc.ipV4Extended(),
    fc.string({ unit: fc.constantFrom(..."aZü0x.:-[]") }),
  );
  fc.assert(
    fc.property(texts, (text) => {
      const name = parseHostName(text);
      if (name) expect(parseHostName(formatHostName(name))).toEqual(name);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
