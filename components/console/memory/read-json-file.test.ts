import { expect, it } from "vitest";
import { readJsonFile } from "./read-json-file";

const TEXT = '{\r\n"label": "Café"\r\n}\r\n';
const read = (bytes) => readJsonFile(new Blob([bytes]));

it.each([
  ["UTF-8 with a mark", Buffer.from(`\ufeff${TEXT}`)],
  ["UTF-16LE", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["UTF-16LE without a mark", Buffer.from(TEXT, "utf16le")],
  ["UTF-16BE without a mark", Buffer.from(TEXT, "utf16le").swap16()],
  ["Windows-1252", Buffer.from(TEXT, "latin1")],
])("reads %s", async (_, bytes) => {
  expect(await read(bytes)).toEqual({ label: "Café" });
});

it.each([
  ["is empty", " "],
  ["cut off", TEXT.slice(0, 9)],
  ["not JSON", "PK"],
  ["too large", " ".repeat(1_000_000)],
])("says that a file %s", async (cause, text) => {
  await expect(read(text)).rejects.toThrow(cause);
});
