import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { parse } from "yaml";
import { runtimeFor } from "@/lib/runtime/caller";
import { startApp } from "@/tests/support/app";
import { verifyChain } from "@/tests/support/chat";
import { query } from "@/tests/support/database";
import { memberOf, realSkills, skillText } from "@/tests/support/skills";
import { tempFolder } from "@/tests/support/temp-folder";
import { unzip, zipOf } from "@/tests/support/zip";
import { foldersOnDisk } from "./from-disk";
import { importSkills } from "./import-skills";

let app;
let me;
beforeAll(async () => {
  app = await startApp();
});
afterAll(() => app.stop());
beforeEach(async () => {
  me = await memberOf(app);
});

const TEA = skillText("tea", "Brews thé.", "Boil.\nPour.");
const utf16 = (text) => Buffer.from(text, "utf16le");
const SAVED_AS = {
  "a byte-order mark": (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "UTF-16": (text) => utf16(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  "big-endian UTF-16": (text) => utf16(`\ufeff${text}`).swap16(),
  "UTF-16 without a mark": utf16,
  "blank lines around it": (text) => `\n\n${text}\n\n`,
};
const download = async (path) => Buffer.from(await (await me.api(path)).arrayBuffer());
const results = ({ skills }) => skills.map(({ name, version, result }) => `${name} ${version} ${result}`);
const storedFiles = async () =>
  (await query(app.databaseUrl, "select 1 from skill_files where user_id = $1", [me.id])).length;

describe("importing", () => {
  it("takes a SKILL.md as pending, and however it was saved, only once", async () => {
    expect(await me.upload({ "SKILL.md": TEA })).toMatchObject({
      skills: [{ id: expect.any(String), name: "tea", description: "Brews thé.", status: "pending" }],
      failed: [],
    });
    for (const save of [...Object.values(SAVED_AS), (text) => Buffer.from(text, "latin1")]) {
      expect(results(await me.upload({ "SKILL (1).md": save(TEA) }))).toEqual(["tea 1 unchanged"]);
    }
  });

  const FOLDER = {
    "skills/DESCRIPTION.md": "Not a skill",
    "skills/home/kitchen/tea/SKILL.md": TEA,
    "skills/home/kitchen/tea/scripts/brew.sh": "echo brewed",
    "skills/home/kitchen/tea/.env": "KEY=private",
    "skills/home/kitchen/tea/.DS_Store": "x",
    "skills/home/bare/SKILL.md": "# Bare",
    "skills/work/tea-again/SKILL.md": TEA,
    "skills/work/mail/SKILL.md": skillText("mail", "Sorts mail."),
    "__MACOSX/skills/work/mail/._SKILL.md": "\0\0",
  };

  it.each(["files", "a zip"])(
    "takes a folder of categories as %s, and lets a broken skill fail alone",
    async (how) => {
      const reply = await me.upload(how === "files" ? FOLDER : { "skills.zip": await zipOf(FOLDER) });
      expect(results(reply)).toEqual(["tea 1 added", "mail 1 added"]);
      expect(reply.skills[0].warnings).toEqual(['Hidden files are left out: ".env".']);
      expect(reply.failed).toEqual([
        { path: "skills/home/bare/SKILL.md", reason: expect.stringContaining("no front matter") },
        {
          path: "skills/work/tea-again/SKILL.md",
          reason: expect.stringContaining("is also that of skills/home/kitchen"),
        },
      ]);
      expect(Object.keys(await unzip(await download("/api/skills/export")))).toEqual([
        "mail/SKILL.md",
        "tea/SKILL.md",
        "tea/scripts/brew.sh",
      ]);
    },
  );

  it("takes the same folder from the disk, without following a link", async () => {
    const root = tempFolder();
    for (const [path, content] of Object.entries(FOLDER)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
    writeFileSync(join(root, "elsewhere"), "private");
    symlinkSync(join(root, "elsewhere"), join(root, "skills/work/mail/linked"));
    const { folders, links } = await foldersOnDisk(join(root, "skills"));
    const reply = await importSkills(runtimeFor(app.runtime, me.id), folders);
    expect([reply.failed.length, links]).toEqual([2, ["skills/work/mail/linked"]]);
    expect(results(await me.upload(FOLDER))).toEqual(["tea 1 unchanged", "mail 1 unchanged"]);
    await expect(foldersOnDisk(join(root, "absent"))).rejects.toThrow(/absent does not exist/);
  });

  const good = { "tea/SKILL.md": TEA };
  it.each([
    [/422 SKILL.md was not imported. It has no front matter/, async () => ({ "SKILL.md": "# Bare" })],
    [/422 .* It is empty/, async () => ({ "SKILL.md": "" })],
    [/422 .* neither a SKILL.md nor a zip/, async () => ({ "a.png": Buffer.alloc(99, 1).fill(0, 0, 50) })],
    [/422 There is no SKILL.md/, async () => ({ "a.zip": await zipOf({ "notes.txt": "x" }) })],
    [/422 .*leads out/, async () => ({ "a.zip": await zipOf({ ...good, "tea/../../up": "x" }) })],
    [/422 .*leads out/, async () => ({ ...good, "tea/../../up": "x" })],
    [/422 .*is a link/, async () => ({ "a.zip": await zipOf({ ...good, "tea/key": { linkTo: "../key" } }) })],
    [/422 .*cut off/, async () => ({ "a.zip": (await zipOf(good)).subarray(0, -30) })],
    [/413 .*50 MB/, async () => ({ "a.zip": await zipOf({ ...good, big: Buffer.alloc(51 * 2 ** 20) }) })],
    [/422 .*may hold 10 MB/, async () => ({ ...good, "tea/big": Buffer.alloc(11 * 2 ** 20) })],
    [
      /413 .*path is longer/,
      async () => ({ "a.zip": await zipOf({ ...good, [`${"a/".repeat(600)}b`]: "x" }) }),
    ],
    [/422 .*two files named/, async () => ({ ...good, "tea/run.sh": "a", "tea/RUN.sh": "b" })],
    [/422 .*hidden characters/, async () => ({ ...good, "tea/a\u202etxt.sh": "a" })],
  ])("refuses with %s, and stores nothing", async (refusal, files) => {
    await expect(me.upload(await files())).rejects.toThrow(refusal);
    expect([await me.skills(), await storedFiles()]).toEqual([[], 0]);
  });
});

describe("versions", () => {
  it("keeps the approved one in force, shows what a new one changes, and can go back", async () => {
    const { id } = await me.learn({
      "tea/SKILL.md": TEA,
      "tea/a.sh": "one",
      "tea/b.sh": "two",
      "tea/c.sh": "three",
    });
    const changed = {
      "tea/SKILL.md": TEA.replace("Pour.", "Steep."),
      "tea/a.sh": "one",
      "tea/b.sh": "2",
      "tea/d.sh": "four",
    };
    expect((await me.upload(changed)).skills).toMatchObject([
      { id, status: "approved", version: 2, result: "new_version" },
    ]);
    expect(await me.skills()).toMatchObject([
      { approvedVersion: 1, pendingVersion: 2, provenance: "imported" },
    ]);

    const review = await me.send(`/api/skills/${id}/versions/2`);
    expect(review.changes.slice(1)).toEqual([
      { change: "removed", text: "Pour.\n" },
      { change: "added", text: "Steep.\n" },
    ]);
    expect(review.files.map(({ path, change }) => `${path} ${change}`)).toEqual([
      "a.sh same",
      "b.sh changed",
      "d.sh added",
      "c.sh removed",
    ]);
    expect(String(await download(`/api/skills/${id}/versions/2/file?path=b.sh`))).toBe("2");

    await me.approve({ id, version: 2 });
    await me.approve({ id, version: 1 });
    expect(await me.skills()).toMatchObject([{ approvedVersion: 1, pendingVersion: null }]);
    await expect(me.remove(`/api/skills/${id}/versions/1`)).rejects.toThrow(/409/);
    await me.remove(`/api/skills/${id}/versions/2`);
    expect(await storedFiles()).toBe(3);
    await me.remove(`/api/skills/${id}`);
    expect([await me.skills(), await storedFiles()]).toEqual([[], 0]);
    expect(await verifyChain(app, me.token)).toMatchObject({ valid: true });
  });

  it("never lets an approval land on another text than the one that was read", async () => {
    const { id } = await me.learn(TEA);
    const [read] = (await me.upload({ "SKILL.md": `${TEA}Milk.` })).skills;
    await me.remove(`/api/skills/${id}/versions/2`);
    await me.upload({ "SKILL.md": `${TEA}Salt.` });
    await expect(me.approve(read)).rejects.toThrow(/404/);
    expect(await me.skills()).toMatchObject([{ approvedVersion: 1, pendingVersion: 3 }]);
  });

  it("keeps a skill's files when only its SKILL.md comes again, or it is edited", async () => {
    const { id } = await me.learn({ "tea/SKILL.md": TEA, "tea/a.sh": "one" });
    expect(results(await me.upload({ "SKILL.md": TEA }))).toEqual(["tea 1 unchanged"]);
    const revise = (json) => me.send(`/api/skills/${id}/versions/1/revise`, { json });
    expect(await revise({ description: "Brews thé.", instructions: "Boil.\r\nPour.\n" })).toMatchObject({
      result: "unchanged",
    });
    await revise({ description: "Brews.", instructions: "Boil.", keywords: ["cuppa"] });
    expect(await me.send(`/api/skills/${id}/versions/2`)).toMatchObject({
      provenance: "authored",
      triggers: { keywords: ["cuppa"] },
      files: [{ path: "a.sh", change: "same" }],
    });
  });

  it("writes one as pending, which exports and imports as the same", async () => {
    const json = {
      name: "My Tea",
      description: "When: four # sharp",
      instructions: "---\nBoil.",
      domains: [".tea"],
      meaning: false,
    };
    const { id, ...written } = await me.send("/api/skills", { json });
    expect(written).toMatchObject({ name: "my-tea", status: "pending" });
    await expect(me.send("/api/skills", { json })).rejects.toThrow(/409 You have a skill named my-tea/);
    await expect(me.send("/api/skills", { json: { ...json, name: "?" } })).rejects.toThrow(/422 name/);
    expect(results(await me.upload({ "a.zip": await download(`/api/skills/${id}/export`) }))).toEqual([
      "my-tea 1 unchanged",
    ]);
  });
});

describe.skipIf(!realSkills)("the public skills (needs ../shared/data/skills)", () => {
  const RENAMED = { "creative-ideation": "ideation", vllm: "serving-llms-vllm" };

  it("each give their name, however they were saved", async () => {
    for (const [folder, text] of Object.entries(realSkills)) {
      const name = RENAMED[folder] ?? folder;
      for (const [at, save] of [String, ...Object.values(SAVED_AS)].entries()) {
        const reply = me.upload({ "SKILL.md": save(text) });
        if (folder === "canvas") await expect(reply).rejects.toThrow(/no front matter/);
        else expect(results(await reply)).toEqual([`${name} 1 ${at === 0 ? "added" : "unchanged"}`]);
      }
    }
    const descriptions = Object.fromEntries(
      (await me.skills()).map(({ name, description }) => [name, description]),
    );
    expect(descriptions["food-order"]).toMatch(/^Reorder .* Triggers: order food, reorder, track ETA\.$/);
    expect(descriptions.maps).toMatch(/^Location .* no API key\.$/);
  });

  it("export strictly, and come back unchanged", async () => {
    const folder = Object.entries(realSkills).map(([name, text]) => [`skills/${name}/SKILL.md`, text]);
    const first = await me.upload({ "all.zip": await zipOf(Object.fromEntries(folder)) });
    expect([first.skills.length, first.failed.map(({ path }) => path)]).toEqual([
      19,
      ["skills/canvas/SKILL.md"],
    ]);
    const exported = await download("/api/skills/export");
    for (const [path, content] of Object.entries(await unzip(exported))) {
      const {
        name,
        description,
        license,
        metadata = {},
        "allowed-tools": _,
        ...others
      } = parse(String(content).split(/^---$/m)[1]);
      expect([path, others]).toEqual([`${name}/SKILL.md`, {}]);
      expect(
        [description, license ?? "", ...Object.values(metadata)].every((value) => typeof value === "string"),
      ).toBe(true);
    }
    expect((await me.upload({ "again.zip": exported })).skills.map(({ result }) => result)).toEqual(
      Array(19).fill("unchanged"),
    );
  });
});
