import { describe, expect, it } from "vitest";
import { resolveSettings } from "@/engine/settings/registry";
import { createRedactor } from "@/engine/text/redact";
import { wasUrlSeen } from "./seen-urls";
import { consultSentinels } from "./sentinels";

const callOf = (input = {}, more = {}) => ({
  type: "tool",
  callId: "c",
  name: "tool",
  input,
  state: "proposed",
  ...more,
});

function consult(proposal = {}, situation = {}) {
  return consultSentinels(
    {
      call: callOf(),
      effect: "read",
      ownerOnly: false,
      reach: {},
      earlier: [],
      placeInRound: 0,
      ...proposal,
    },
    {
      role: "member",
      halted: false,
      marked: false,
      settings: resolveSettings({}),
      rules: [],
      decisions: [],
      entries: [],
      redact: createRedactor(["sk-a-long-secret-key"]),
      ...situation,
    },
  );
}

describe("the sentinels", () => {
  it("refuse in the spec's order", () => {
    const faults = [
      ["S6", { ownerOnly: true }, {}],
      ["S5", { call: callOf({ text: "sk-a-long-secret-key" }) }, {}],
      ["S2", {}, { halted: true }],
      ["S3", { placeInRound: 16 }, {}],
      ["S7", { effect: "write" }, { settings: resolveSettings({ workspaceWrites: "never" }) }],
    ];
    for (const [index, [id]] of faults.entries()) {
      const all = (field) => Object.assign({}, ...faults.slice(index).map((fault) => fault[field]));
      expect(consult(all(1), all(2))).toMatchObject({ verdict: "refuse", by: id });
    }
  });

  it.each(["file:///notes.txt", "https://name:password@example.com/", "not a url"])(
    "S2 refuses %s",
    (url) => {
      expect(consult({ reach: { url } })).toMatchObject({ by: "S2" });
    },
  );

  it("S3 refuses a third identical call, unless something was changed in between", () => {
    const [same, read, edit] = [
      callOf({ a: 1, b: 2 }),
      callOf({ other: 1 }),
      callOf({ edit: 1 }, { wrote: true }),
    ];
    const call = callOf({ b: 2, a: 1 });
    expect(consult({ call, earlier: [same, read, same] })).toMatchObject({ by: "S3" });
    expect(consult({ call, earlier: [same, edit, same] })).toMatchObject({ verdict: "run" });
  });

  it("S8 hands an unseen URL to S4 once the conversation is marked, where a rule for that tool and host settles it", () => {
    const proposal = { reach: { url: "https://example.com/?q=data" } };
    expect(consult(proposal).verdict).toBe("run");
    expect(consult(proposal, { marked: true })).toMatchObject({
      verdict: "ask",
      concerns: [{ target: "example.com" }],
    });
    expect(
      consult(proposal, { marked: true, rules: [{ tool: "other", target: "example.com" }] }).verdict,
    ).toBe("ask");
    expect(
      consult(proposal, { marked: true, rules: [{ tool: "tool", target: "example.com" }] }).verdict,
    ).toBe("run");
  });

  it("an approval does not lift a refusal", () => {
    const proposal = { call: callOf({}, { approval: { id: "yes" } }), reach: { hosts: ["example.com"] } };
    const decisions = [{ id: "yes", tool: "tool", input: {}, status: "approved" }];
    expect(consult(proposal, { decisions }).verdict).toBe("run");
    expect(consult(proposal, { decisions, halted: true }).verdict).toBe("refuse");
  });
});

it.each([
  ["see https://example.com/a.", "https://example.com/a", true],
  ["[it](https://example.com/a_(b))", "https://example.com/a_(b)", true],
  ["look at Example.com/docs", "https://example.com/docs#top", true],
  ["see https://example.com/a", "https://example.com/a?data=1", false],
  ["see https://example.com/abc", "https://example.com/a", false],
  ["see https://example.com", "https://data.example.com", false],
  ["mail me@example.com", "https://example.com", false],
])("after %j, %s counts as seen: %s", (text, url, seen) => {
  expect(wasUrlSeen(url, [{ role: "user", parts: [{ type: "text", text }] }])).toBe(seen);
});
