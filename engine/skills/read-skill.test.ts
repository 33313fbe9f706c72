import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { isAppError } from "@/engine/errors";
import { calledName, toSkillName } from "./name";
import { readSkill } from "./read-skill";
import { tagsOf, triggersOf, withTriggers } from "./triggers";
import { writeSkill } from "./write-skill";

const read = (front: string, folder?: string) => readSkill(`---\n${front}\n---\nDo it.\n`, folder);

describe("reading a SKILL.md", () => {
  it("takes a clean one without a warning", async () => {
    expect(
      await read("name: tea\ndescription: Brews tea.\nlicense: MIT\nmetadata:\n  version: 1.0", "tea"),
    ).toEqual({
      document: {
        name: "tea",
        description: "Brews tea.",
        fields: { license: "MIT", metadata: { version: "1.0" } },
        body: "Do it.",
      },
      warnings: [],
    });
  });

  it.each([
    ["description: Brews tea. Use when: asked for tea", "Brews tea. Use when: asked for tea"],
    ["description: Use when: asked\n  for tea", "Use when: asked for tea"],
    ["description: Use when asked\nfor tea", "Use when asked for tea"],
    ["description: >\n  Brews\n  tea.", "Brews tea."],
    ["description: |-\n\tBrews\n\ttea.", "Brews tea."],
    ['description: "Says "tea" twice"', 'Says "tea" twice'],
    ['description: "Tea" is its word', '"Tea" is its word'],
    ["description: Posts to #kitchen at four", "Posts to #kitchen at four"],
    ["description: Brews tea # a remark", "Brews tea"],
    ["description: [Draft, to be written]", "[Draft, to be written]"],
    ["description: `brew` makes tea", "`brew` makes tea"],
    ["description: *Strong* tea", "*Strong* tea"],
    ["description:Brews tea", "Brews tea"],
    ["description: First\ndescription: Second", "Second"],
    ["Description: Brews tea", "Brews tea"],
    ["description:", "Do it."],
    ["description: Tea\nloop: &a [*a]", "Tea"],
  ])("reads %j", async (front, description) => {
    expect((await read(`name: tea\n${front}`)).document).toMatchObject({ name: "tea", description });
  });

  it("loses no other key to one that is broken", async () => {
    const { document, warnings } = await read(
      'name: tea\ndescription: When: four\nallowed-tools: [Bash, Read]\ntriggers:\n- a cuppa\nmetadata: {"hermes": {"tags": ["drink"], "on": true}}',
    );
    expect(document.fields).toEqual({
      allowedTools: "Bash Read",
      metadata: { hermes: '{"tags":["drink"],"on":true}', triggers: '["a cuppa"]' },
    });
    expect(triggersOf(document.fields.metadata).keywords).toEqual(["a cuppa"]);
    expect(tagsOf(document.fields.metadata)).toEqual(["drink"]);
    expect(warnings.join()).toMatch(/description was read as plain text.*triggers.*grants no permission/);
  });

  it.each([
    ["name: Café Brewer!", "cafe-brewer"],
    ["name: 007", "007"],
    ["name: お茶がすき", "お茶がすき"],
    ["name: ../../up", "up"],
    ["title: Tea", "my-folder"],
  ])("names %j %s", async (front, name) => {
    expect((await read(`${front}\ndescription: x`, "My Folder")).document.name).toBe(name);
  });

  it("keeps the whole of a description that is too long", async () => {
    const long = "tea ".repeat(400).trim();
    const { description, fields } = (await read(`name: tea\ndescription: ${long}`)).document;
    expect([description.length, fields.metadata["full-description"]]).toEqual([1024, long]);
  });

  it.each([
    ["# Tea\n\nBrew it.", /no front matter, and so no name/],
    ["---\nname: tea\ndescription: Bre", /no closing line/],
    ["---\ndescription: Tea\n---\nBrew", /has no name/],
    [" \n", /empty/],
    [`---\n${Array.from({ length: 101 }, (_, at) => `k${at}: x`).join("\n")}\n---\n`, /more than 100 keys/],
    [`---\nname: tea\n---\n${"x".repeat(100_001)}`, /longer than 100,000/],
  ])("refuses a file with its cause (%#)", async (text, cause) => {
    await expect(readSkill(text)).rejects.toThrow(cause);
  });
});

describe("whatever is read", () => {
  const piece = fc.constantFrom(
    ...`: |#| #|"|'|[|]|{|}|- |&a|*a|>|\n|\n  |\t|---|yes|1.0|null|é|茶|\0|\u2028|\ud83d|tea| `.split("|"),
  );
  const value = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(""));
  const key = fc.constantFrom(
    "name",
    "description",
    "license",
    "metadata",
    "allowed-tools",
    "tags",
    "__proto__",
    "on",
  );
  const file = fc
    .tuple(fc.array(fc.tuple(key, value), { maxLength: 4 }), value)
    .map(([pairs, body]) => `---\n${pairs.map((pair) => pair.join(": ")).join("\n")}\n---\nBrew${body}`);

  it("is written strictly, and reads back the same", async () => {
    let taken = 0;
    const property = fc.asyncProperty(file, async (text) => {
      const first = await readSkill(text, "tea").catch((error) => expect(isAppError(error)).toBe(true));
      if (!first?.document) return;
      taken++;
      const written = await writeSkill(first.document);
      const front = parse(written.slice(4, written.indexOf("\n---\n")), { version: "1.1" });
      const { metadata = {}, ...rest } = front;
      expect(["name", "description", "license", "allowed-tools"]).toEqual(
        expect.arrayContaining(Object.keys(rest)),
      );
      expect(
        [...Object.values(rest), ...Object.values(metadata)].every((each) => typeof each === "string"),
      ).toBe(true);
      expect((await readSkill(written)).document).toEqual(first.document);
    });
    await fc.assert(property, { seed: 5, numRuns: 400 });
    expect(taken).toBeGreaterThan(300);
  });

  it("has a name that can be called", () => {
    const property = fc.property(fc.string({ unit: "grapheme", maxLength: 90 }), (written) => {
      const name = toSkillName(written);
      expect(name).toMatch(/^([\p{L}\p{N}]+(-[\p{L}\p{N}]+)*)?$/u);
      expect(calledName(`/${name} go`)).toBe(name || undefined);
    });
    fc.assert(property, { seed: 5, numRuns: 500 });
  });
});

it("writes triggers into the front matter only when they change", () => {
  const metadata = { author: "me", keywords: "tea, cuppa" };
  expect(withTriggers(metadata, { keywords: ["tea", "cuppa"], meaning: true })).toBe(metadata);
  const changed = withTriggers(metadata, { domains: [".csv"], meaning: false });
  expect(triggersOf(changed)).toEqual({ keywords: ["tea", "cuppa"], domains: [".csv"], meaning: false });
  expect(changed.author).toBe("me");
});
