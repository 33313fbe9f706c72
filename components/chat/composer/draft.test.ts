import fc from "fast-check";
import { expect, test } from "vitest";
import { beginSend, EMPTY_DRAFT, endSend, restoreDraft, serializeDraft } from "./draft";

const typed = (text) => ({ ...EMPTY_DRAFT, text });

test("a failed send comes back ahead of what was typed since", () => {
  const [cleared, outgoing] = beginSend(typed("first"), "m1");
  expect(cleared.text).toBe("");
  expect(endSend({ ...cleared, text: "second" }, outgoing, false).text).toBe("first\n\nsecond");
});

test("a failed send keeps its id only while it is unchanged", () => {
  const [cleared, outgoing] = beginSend(typed("pay the bill"), "m1");
  const returned = endSend(cleared, outgoing, false);
  expect(beginSend(returned, "m2")[1].id).toBe("m1");
  expect(beginSend({ ...returned, text: "pay the bills" }, "m2")[1].id).toBe("m2");
  expect(beginSend({ ...returned, files: [{ url: "/api/attachments/1" }] }, "m2")[1].id).toBe("m2");
});

test("after a reload the composer holds, in order, exactly the sends that did not arrive", () => {
  const sends = fc.array(fc.record({ text: fc.string({ minLength: 1 }), arrived: fc.boolean() }));
  fc.assert(
    fc.property(sends, (all) => {
      let draft = EMPTY_DRAFT;
      for (const [id, { text }] of all.entries()) [draft] = beginSend({ ...draft, text }, `${id}`);
      const restored = restoreDraft(serializeDraft(draft), (id) => all[Number(id)].arrived);
      const lost = all.filter(({ arrived }) => !arrived).map(({ text }) => text);
      expect(restored).toMatchObject({ text: lost.join("\n\n"), sending: [] });
    }),
    { seed: 1 },
  );
});

test.each([null, "", "{", "null", "7", '{"text":7}', '{"text":"a","files":[]}'])(
  "%j in storage is an empty draft",
  (saved) => expect(restoreDraft(saved, () => false)).toEqual(EMPTY_DRAFT),
);
