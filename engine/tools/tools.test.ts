import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { declareTools } from "./declare-tools";
import { readArguments } from "./read-arguments";
import { searchTools } from "./search-tools";
import { pageOfOutput, shortenOutput } from "./shape-output";

const tool = (name, description = "Does a thing.", core = false) => ({
  name,
  description,
  core,
  input: z.object({}),
});
const core = Array.from({ length: 8 }, (_, index) => tool(`core_${index}`, "Always there.", true));
const fifty = Array.from({ length: 50 }, (_, index) => tool(`extra_${index}`));
const names = (tools) => tools.map(({ name }) => name);

describe("declared tools", () => {
  it("do not grow with fifty more", () => {
    expect(declareTools([...core, ...fifty], [])).toEqual(declareTools(core, []));
  });

  it("are never more than 12, start with the core, and hold what was found last", () => {
    const found = fc.uniqueArray(fc.constantFrom(...names(fifty)), { maxLength: 4 });
    fc.assert(
      fc.property(fc.array(found, { minLength: 1 }), (searches) => {
        const declared = names(
          declareTools(
            [...fifty, ...core],
            searches.map((reveals) => ({ name: "core_0", reveals })),
          ),
        );
        expect(declared.length).toBeLessThanOrEqual(12);
        expect(declared.slice(0, 8)).toEqual(names(core));
        expect(declared).toEqual(expect.arrayContaining(searches.at(-1)));
      }),
      { seed: 1 },
    );
  });
});

it("tool search puts a rare word, and a name, before a common word", () => {
  const tools = [
    ...fifty,
    tool("list_gmail", "List the newest mail."),
    tool("send_gmail", "Send a mail to somebody."),
  ];
  expect(names(searchTools(tools, "a thing for mail")).slice(0, 2)).toEqual(["list_gmail", "send_gmail"]);
  expect(searchTools(tools, "sending mails")[0].name).toBe("send_gmail");
  expect(searchTools(tools, "extra_37")[0].name).toBe("extra_37");
  expect(searchTools(tools, "zebra")).toEqual([]);
});

it("a long output is shortened within its limit, and its pages add up to the whole", () => {
  fc.assert(
    fc.property(
      fc.string({ unit: "binary", minLength: 1, maxLength: 1500, size: "max" }),
      fc.integer({ min: 220, max: 600 }),
      (text, limit) => {
        const short = shortenOutput(text, limit, "x".repeat(64));
        expect(short.length).toBeLessThanOrEqual(limit);
        expect(short.isWellFormed()).toBe(true);

        let joined = "";
        for (let next = "0"; next; ) {
          const [page, offset] = pageOfOutput(text, Number(next), limit).split(
            /\n\[\d+ more characters\. Next offset: (\d+)\]$/,
          );
          expect(page.isWellFormed()).toBe(true);
          joined += page;
          next = offset;
        }
        expect(joined).toBe(text);
      },
    ),
    { seed: 1 },
  );
});

it("any arguments become an object that can be stored and sent", () => {
  const junk = fc.string({
    unit: fc.constantFrom("{", "}", '"', ":", "a", "\\u0000", "\\ud800", "\0", "\ud800", "[", "]"),
  });
  fc.assert(
    fc.property(
      fc.oneof(
        junk,
        fc.json(),
        junk.map((text) => `{"a":"${text}"}`),
      ),
      (json) => {
        const read = readArguments(json);
        expect(read.input).toBeTypeOf("object");
        expect(Array.isArray(read.input)).toBe(false);
        expect(JSON.stringify(read)).not.toMatch(/(?<!\\)(\\\\)*\\u(0000|d[89a-f])/);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
  expect(readArguments(`{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}`).malformed).toMatch(
    /too deeply|not valid/,
  );
});
