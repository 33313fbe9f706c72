import fc from "fast-check";
import { awkwardText, awkwardValue } from "./awkward";

const isBranch = (value) => typeof value === "object" && value !== null;
const pathsIn = (value) =>
  isBranch(value)
    ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])])
    : [];
const at = (value, path) => path.reduce((inner, key) => inner[key], value);

/** Each gives the entries that take the place of one. */
const VALUE_EDITS = {
  replace: ([key], { value }) => [[key, value]],
  extend: ([key, old], { text, value }) => [[key, typeof old === "string" ? old + text : value]],
  remove: () => [],
  rename: ([, old], { text }) => [[text, old]],
  repeat: ([key, old]) => [key, `${key}2`].map((name) => [name, old]),
  // This is what makes ids clash, and parents go in circles.
  borrow: ([key], { other }) => [[key, other]],
};

function editAt(value, [key, ...rest], edit) {
  const entries = Object.entries(value).flatMap((entry) => {
    if (entry[0] !== key) return [entry];
    return rest.length > 0 ? [[key, editAt(entry[1], rest, edit)]] : edit(entry);
  });
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

// fast-check favours small numbers, which would leave the end of an input alone.
const place = fc.noBias(fc.nat());
const upToThree = (edit) => fc.array(edit, { minLength: 1, maxLength: 3 });

const valueEdit = fc.record({
  how: fc.constantFrom("replace", ...Object.keys(VALUE_EDITS)),
  ...{ where: place, from: place, value: awkwardValue, text: awkwardText },
});

/** JSON values with a few of their parts changed. */
export const mutatedValues = (values: fc.Arbitrary<unknown>) =>
  fc.tuple(values, upToThree(valueEdit)).map(([first, edits]) =>
    edits.reduce((value, { how, where, from, ...given }) => {
      const paths = pathsIn(value);
      if (paths.length === 0) return given.value;
      const other = at(value, paths[from % paths.length]);
      return editAt(value, paths[where % paths.length], (entry) =>
        VALUE_EDITS[how](entry, { ...given, other }),
      );
    }, first),
  );

const TEXT_EDITS = [
  ({ before, inside, after, token }) => before + token + inside + after,
  ({ before, after, token }) => before + token + after,
  ({ before, after }) => before + after,
  ({ before }) => before,
  ({ before, inside, after }) => inside + before + after,
  // Long runs are what make a pattern backtrack, or a recursion go too deep.
  ({ before, inside, after, times }) => before + inside.repeat(times) + after,
  ({ before, inside, after, token, times }) => before + token.slice(0, 12).repeat(times) + inside + after,
];

/** Texts with a few pieces cut, moved, repeated or put in. `tokens` are the format's own signs. */
export function mutatedTexts(texts: fc.Arbitrary<string>, tokens: string[]) {
  const edit = fc.record({
    ...{ how: fc.constantFrom(...TEXT_EDITS), where: place, length: fc.nat(12) },
    token: fc.oneof(fc.constantFrom(...tokens), awkwardText),
    times: fc.constantFrom(2, 3, 50, 3000),
  });
  return fc.tuple(texts, upToThree(edit)).map(([first, edits]) =>
    edits.reduce((text, { how, where, length, ...given }) => {
      const [from, to] = [0, length].map((more) => (where % (text.length + 1)) + more);
      return how({
        before: text.slice(0, from),
        inside: text.slice(from, to),
        after: text.slice(to),
        ...given,
      });
    }, first),
  );
}

/** Files with a few bytes overwritten, and now and then cut short. */
export const mutatedBytes = (files: fc.Arbitrary<Buffer>) =>
  fc
    .tuple(files, upToThree(fc.tuple(place, fc.nat(255))), fc.option(place, { freq: 2 }))
    .map(([file, edits, cut]) => {
      const bytes = Buffer.from(file);
      for (const [where, byte] of edits) bytes[where % bytes.length] = byte;
      return cut !== null && cut % 2 ? bytes.subarray(0, cut % bytes.length) : bytes;
    });
