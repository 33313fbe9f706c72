import { isUtf8 } from "node:buffer";

export type TextEncoding = "utf-8" | "utf-16le" | "utf-16be" | "utf-32le" | "utf-32be" | "windows-1252";

const BYTE_ORDER_MARKS: [TextEncoding, number[]][] = [
  ["utf-8", [0xef, 0xbb, 0xbf]],
  ["utf-32le", [0xff, 0xfe, 0, 0]],
  ["utf-32be", [0, 0, 0xfe, 0xff]],
  ["utf-16le", [0xff, 0xfe]],
  ["utf-16be", [0xfe, 0xff]],
];
const SNIFFED_BYTES = 8192;
/** Tab, the line breaks, backspace, escape and DOS's end-of-file mark do occur in text. */
const isBinaryCode = (code: number) => code < 8 || (code > 13 && code < 26) || (code > 27 && code < 32);

export function encodingByMark(bytes: Uint8Array): TextEncoding | undefined {
  return BYTE_ORDER_MARKS.find(([, mark]) => mark.every((byte, index) => bytes[index] === byte))?.[0];
}

/** How the text that starts with these bytes is encoded, or undefined if they are not text. */
export function detectEncoding(bytes: Uint8Array): TextEncoding | undefined {
  const marked = encodingByMark(bytes);
  if (marked) return marked;
  const start = bytes.subarray(0, SNIFFED_BYTES);
  const odd = start.filter(isBinaryCode).length;
  if (start.includes(0) || odd > Math.max(2, start.length / 20)) {
    return isTextWithStrayCodes(start, odd) ? "utf-8" : unmarkedUtf16(start);
  }
  return isMostlyUtf8(bytes) ? "utf-8" : "windows-1252";
}

/** As a log is after a crash. */
function isTextWithStrayCodes(start: Uint8Array, odd: number): boolean {
  return odd <= Math.ceil(start.length / 100) && isMostlyUtf8(start);
}

/** In any script, spaces, digits and line breaks put a zero in the same half of their unit. */
function unmarkedUtf16(bytes: Uint8Array): TextEncoding | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const asciiCount = (littleEndian: boolean) => {
    const units = Array.from({ length: bytes.length >> 1 }, (_, index) =>
      view.getUint16(index * 2, littleEndian),
    );
    const count = units.filter((unit) => unit < 128).length;
    return units.some(isBinaryCode) || count < units.length / 20 ? 0 : count;
  };
  const [little, big] = [asciiCount(true), asciiCount(false)];
  if (little === big) return undefined;
  return little > big ? "utf-16le" : "utf-16be";
}

/** One damaged character, or one cut off at the end, does not make a file Latin-1. */
function isMostlyUtf8(bytes: Uint8Array): boolean {
  if (isUtf8(bytes)) return true;
  let balance = 0;
  for (const [character] of new TextDecoder().decode(bytes).matchAll(/\P{ASCII}/gu)) {
    balance += character === "\ufffd" ? -1 : 1;
  }
  return balance >= 0;
}

/** Node's own decoder reads Windows-1252 as Latin-1 in some versions, and encodes only UTF-8. */
export async function loadCodecs() {
  return (await import("iconv-lite")).default;
}
