import assert from "node:assert/strict";
import fc from "fast-check";
import { findEditBlocks } from "@/engine/code/edit-blocks";
import { fitBlock } from "@/engine/code/fit-block";
import { contentWith, diffFile } from "@/engine/code/hunks";
import { isAppError } from "@/engine/errors";
import { readSkill } from "@/engine/skills/read-skill";
import { writeSkill } from "@/engine/skills/write-skill";
import { toMessages } from "@/engine/surfaces/format/to-messages";
import { fileOfBytes } from "@/lib/import/reading/history-file";
import { readHistory } from "@/lib/import/reading/read-history";
import { PARSERS } from "../../../stand-ins/chat-apps/markup";
import { mutatedTexts } from "../mutate";
import { historyFiles, skillTexts } from "../samples";

// Each check gives whether its parser took the input. It throws if the parser did anything but that or refuse it.

function refused(error): false {
  if (!isAppError(error) || error.status >= 500) throw error;
  return false;
}

async function checkImport({ name, bytes }) {
  let taken = false;
  for await (const { conversation } of readHistory(fileOfBytes(name, bytes))) {
    for (const [at, { role, text, parent, at: time = 0 }] of (conversation?.messages ?? []).entries()) {
      assert(
        ["user", "assistant"].includes(role) && typeof text === "string",
        "a message is somebody's text",
      );
      assert(parent === null || parent < at, "a message follows an earlier one");
      assert(!Number.isNaN(new Date(time).getTime()), "a message's time is a date");
      taken = true;
    }
  }
  return taken;
}

async function checkSkill(text) {
  const first = await readSkill(text, "tea").catch(refused);
  if (first) assert.deepEqual((await readSkill(await writeSkill(first.document))).document, first.document);
  return Boolean(first);
}

const FILE = "export function add(a, b) {\n  // Adds.\n  return a + b;\n}\n";
const ANSWERS = [
  `Here:\n\n[EDIT src/add.ts]\n\`\`\`ts\n${FILE.replace("a + b", "b + a")}\`\`\`\n\nDone.`,
  `1. First\n   **[EDIT \`src/add.ts\`]**\n   ~~~\n   ${FILE}   ~~~\n[EDIT README.md]\n\`\`\`\`md\n\`\`\`sh\nls\n\`\`\`\n\`\`\`\`\n`,
];

function checkEdits(answer) {
  const fitted = findEditBlocks(answer).flatMap((block) => fitBlock(block, FILE, undefined).content ?? []);
  for (const content of fitted) {
    const diff = diffFile(FILE, content);
    if (!diff) continue;
    const proposal = { ...diff, base: FILE, verdicts: [] };
    assert.equal(contentWith(proposal, ["open"]), content);
    assert.equal(contentWith(proposal, ["applied"]), FILE);
  }
  return fitted.length > 0;
}

const MESSAGE_LIMITS = { telegram: 4096, slack: 3000, discord: 2000 };
const MARKDOWN = [
  "# Plan\n\nSome **bold _and_ `code`**, ~~gone~~, a [link](http://127.0.0.1/a_b) and @everyone <b>.\n\n> Quoted\n> - in a list\n",
  "1. One\n   - [x] Two 😀\n\n```py\nprint('a < b')\n```\n\n| a | b |\n| - | -: |\n| 1 | 2 |\n\nA note[^1] ![pic](x.png)\n\n[^1]: Here\n",
];

function checkSplit([markdown, surface]) {
  const messages = toMessages(markdown, surface);
  for (const { text, plain } of messages) {
    assert(
      Math.max(text.length, plain.length) <= MESSAGE_LIMITS[surface],
      "a message is within the app's limit",
    );
    assert(text.isWellFormed(), "no character is cut in two");
    assert(!PARSERS[surface](text).entities.some(({ type }) => type === "mention"), "nobody is mentioned");
  }
  return messages.length > 0;
}

export const PARSER_FUZZERS = {
  imports: { inputs: historyFiles, check: (file) => checkImport(file).catch(refused) },
  skills: { inputs: skillTexts, check: checkSkill },
  "edit proposals": {
    inputs: mutatedTexts(fc.constantFrom(...ANSWERS), [
      "```",
      "~~~",
      "[EDIT ",
      "]",
      "\r",
      "// ...",
      "/* ",
      "@@ ",
      "\\ No newline",
    ]),
    check: checkEdits,
  },
  "message splitting": {
    inputs: fc.tuple(
      mutatedTexts(fc.constantFrom(...MARKDOWN), [
        "*",
        "**",
        "_",
        "`",
        "```",
        "> ",
        "- ",
        "1. ",
        "[",
        "](",
        "|",
        "<",
        "&",
        "@here",
        "\n\n",
      ]),
      fc.constantFrom(...Object.keys(MESSAGE_LIMITS)),
    ),
    check: checkSplit,
  },
};
