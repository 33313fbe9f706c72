/** Leaves room for `-2` within the 255 bytes that file systems allow. */
const MAX_NAME_BYTES = 240;

/** A name that is safe as one path segment and on one line. Letters of every script are kept. */
export function safeFilename(sent: string): string {
  const name = (sent.split(/[\\/]/).at(-1) ?? "")
    .toWellFormed()
    // Direction marks can make "gpj.exe" read as "exe.jpg".
    .replace(/\p{Bidi_Control}/gu, "")
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ")
    .normalize("NFC")
    .trim();
  if (/^\.*$/.test(name)) return "file";
  const extension = /(?<=.)\.[^.]{1,16}$/u.exec(name)?.[0] ?? "";
  const stem = name.slice(0, name.length - extension.length);
  const { read } = new TextEncoder().encodeInto(
    stem,
    new Uint8Array(MAX_NAME_BYTES - Buffer.byteLength(extension)),
  );
  return stem.slice(0, read) + extension;
}
