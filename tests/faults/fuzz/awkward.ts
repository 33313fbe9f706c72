import fc from "fast-check";

/** None names a host, and none does harm as a command. */
export const AWKWARD_TEXTS = [
  ...["", " ", "\n", "\r\n", "\t", "\0", "a\0b", "\ud800", "a\udc00", "\ufeff", "\u202e", "\u2028", "\uffff"],
  ...[
    "😀",
    "👩‍👩‍👧",
    "é́",
    "İ",
    "ß",
    "ǅ",
    "日本語",
    "ﷺ",
    "'",
    '"',
    "\\",
    "%",
    "%zz",
    "%00",
    "_",
    "*",
    "(",
    "[",
    "{{",
    "$&",
  ],
  ...[".", "..", "../x", "/", "a/b", "a//b/", "__proto__", "constructor", "toString", "null", "true", "NaN"],
  ...["0", "-1", "1.5", "1e21", "2147483648", "9007199254740993", "9".repeat(30), "99999999999999999_a"],
  ...["2027-02-30T00:00:00Z", "0000-01-01T00:00:00Z", "9999-12-31T23:59:59-23:59", "+275760-09-13T00:00:00Z"],
  ...["2027-01-04T24:61:00Z", "2027-13", "0 0 31 2 *", "*/0 * * * *", "Mars/Olympus"],
  ...["a".repeat(300), "é".repeat(3000), "word ".repeat(4000)],
];

const RAW = "raw JSON: ";
/** `JSON.stringify` could not write these. */
const RAW_VALUES = [
  "1e999",
  "-1e999",
  "-0",
  "1e-999",
  "9".repeat(400),
  `${"[".repeat(5000)}${"]".repeat(5000)}`,
];
const NUMBERS = [0, -1, 0.5, 1e-9, 32_768, 2 ** 31, -(2 ** 31) - 1, 2 ** 53 - 1, 8.65e15, 1e21, 1e308];

export const toJson = (value: unknown) =>
  JSON.stringify(value)?.replace(new RegExp(`"${RAW}([^"]*)"`, "g"), "$1");

export const awkwardText = fc.constantFrom(...AWKWARD_TEXTS);
export const awkwardNumber = fc.constantFrom(...NUMBERS);
export const awkwardValue = fc.oneof(
  { weight: 3, arbitrary: awkwardText },
  { weight: 2, arbitrary: awkwardNumber },
  { weight: 2, arbitrary: fc.constantFrom(null, true, false, [], {}, [null], [[]], [{}], { length: 1 }) },
  fc.constantFrom(...RAW_VALUES.map((json) => RAW + json)),
);
