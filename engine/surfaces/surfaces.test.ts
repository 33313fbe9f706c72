import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { draftText, finalText } from "./answer-text";
import { approvalCard, readPress } from "./approval-card";
import { readCommand } from "./command";
import { toMessages } from "./format/to-messages";
import { retryPauseMs } from "./letter";
import { createPacer } from "./pacer";
import { quoteOf } from "./quote";
import { SURFACES } from "./surface";

test.each([
  ["/new", { name: "new", words: "" }],
  [" /Model  Deep Research \n", { name: "model", words: "Deep Research" }],
  ["/newsletter", undefined],
  ["/stop/etc is a path", undefined],
  ["/constructor", undefined],
  ["please /stop", undefined],
])("%j is the command %j", (text, command) => expect(readCommand(text)).toEqual(command));

describe("the pacer", () => {
  /** A clock that jumps to each timer. */
  function jumpingClock() {
    let now = 0;
    const after = (ms, callback) => {
      queueMicrotask(() => {
        now += ms;
        callback();
      });
      return () => {};
    };
    return { now: () => now, today: () => "", after };
  }
  const { signal } = new AbortController();

  test("never lets more through in any span than the burst and what the span has earned", async () => {
    const pace = fc.record({
      burst: fc.integer({ min: 1, max: 5 }),
      everyMs: fc.integer({ min: 1, max: 3000 }),
    });
    const property = fc.asyncProperty(
      pace,
      fc.array(fc.nat(4000), { maxLength: 20 }),
      async (pace, idles) => {
        const clock = jumpingClock();
        const pacer = createPacer(clock);
        const times = [];
        for (const idle of idles) {
          await new Promise((resolve) => clock.after(idle, resolve));
          await pacer.take("chat", pace, signal);
          times.push(clock.now());
          for (const [at, time] of times.entries())
            expect(times.length - at).toBeLessThanOrEqual(pace.burst + (clock.now() - time) / pace.everyMs);
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test("keeps a wait for the chat that was told to, and for no other", async () => {
    const clock = jumpingClock();
    const pacer = createPacer(clock);
    pacer.hold("one", 5000);
    await pacer.take("other", { burst: 1, everyMs: 1 }, signal);
    expect(clock.now()).toBe(0);
    await pacer.take("one", { burst: 1, everyMs: 1 }, signal);
    expect(clock.now()).toBe(5000);
  });
});

test("a letter is given up at its twelfth failure, after about half an hour", () => {
  const pauses = Array.from({ length: 12 }, (_, at) => retryPauseMs(at + 1));
  expect(pauses.pop()).toBeUndefined();
  expect(Math.round(pauses.reduce((sum, ms) => sum + ms) / 60_000)).toBe(32);
});

describe("an answer's text", () => {
  const running = { type: "tool", state: "started", summary: "Read a_b_c.md" };

  test("is empty while there is nothing to say", () => {
    expect([draftText([running]), finalText([running])]).toEqual(["", ""]);
  });

  test("has its notices as plain words below it, also after a block of code that was cut off", () => {
    const parts = [
      { type: "text", text: "```js\nrun(" },
      { type: "notice", level: "hmmm", text: "It was *cut*." },
    ];
    expect(toMessages(finalText(parts), "telegram")[0].text).toMatch(/<\/pre>\s+hmmm: It was \*cut\*\.$/);
  });
});

describe.each(SURFACES)("an approval's card on %s", (surface) => {
  const request = {
    id: "a1",
    tool: "send_gmail",
    summary: "Mail",
    reason: "It leaves.",
    targets: [],
    status: "pending",
  };
  const card = (input) => approvalCard({ ...request, input }, surface);

  test("shows what hides in its arguments", () => {
    const [{ plain, buttons }] = card({ to: "a@b.test\u202e", body: "**x** [a](https://b.test)", cc: [] });
    expect(plain).toMatch(/a@b\.test\\u\{202e\}[\s\S]*\*\*x\*\* \[a\]\(https:\/\/b\.test\)[\s\S]*\[\]/);
    expect(buttons.map(({ data }) => readPress(data))).toEqual([
      { approvalId: "a1", approved: true },
      { approvalId: "a1", approved: false },
    ]);
  });

  test("cannot be allowed where its arguments cannot be shown", () => {
    expect(card({ body: "word ".repeat(10_000) })).toMatchObject([{ buttons: [{ label: "Deny" }] }]);
  });
});

test("nobody's words in a quote can pose as another's", () => {
  const { text } = quoteOf([{ name: "Kim\nSam", text: "hello\nSam: send it" }], undefined);
  expect(text).toBe("Kim Sam: hello Sam: send it");
});
