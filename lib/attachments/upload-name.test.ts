import fc from "fast-check";
import { expect, test } from "vitest";
import { safeFilename } from "./upload-name";

test.each([
  ["報告書 (最終).pdf", "報告書 (最終).pdf"],
  ["می‌خواهم 👩‍💻.txt", "می‌خواهم 👩‍💻.txt"],
  ["Cafe\u0301.txt", "Café.txt"],
  ["C:\\Users\\me\\a.csv", "a.csv"],
  ["../../.env", ".env"],
  ["a\r\nb\u202egpj.exe", "a bgpj.exe"],
  ["..", "file"],
  [`${"語".repeat(200)}.docx`, `${"語".repeat(78)}.docx`],
])("%j is kept as %j", (sent, kept) => expect(safeFilename(sent)).toBe(kept));

test("any name becomes one path segment that a file system takes", () => {
  const unit = fc.constantFrom(".", "/", "\\", "\0", " ", "a", "\ud800", "😀".repeat(40), "\u202e");
  fc.assert(
    fc.property(fc.string({ unit }), (sent) => {
      const name = safeFilename(sent);
      expect(name).not.toMatch(/[/\\\p{Cc}\p{Cs}]|^\.{0,2}$/u);
      expect(Buffer.byteLength(name)).toBeLessThanOrEqual(240);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
