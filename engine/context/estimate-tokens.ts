export interface TextSize {
  /** A likely count that errs high, for fitting a prompt into a window. */
  tokens: number;
  /** A count that cannot be passed, for money: no tokenizer makes more than one token of a byte. */
  mostTokens: number;
}

/** In hundredths of a token. Prose packs well; digits, capitals and marks, as in hashes and tables, do not. */
const ASCII_WEIGHTS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[a-z ]/.test(character)) return 28;
  return /[A-Z\d\n]/.test(character) ? 100 : 65;
});
const TWO_BYTE_WEIGHT = 60;
const WIDE_WEIGHT = 110;

export function sizeOfText(text: string): TextSize {
  let weight = 0;
  let bytes = text.length;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 0x80) weight += ASCII_WEIGHTS[code] ?? 0;
    else {
      weight += code < 0x800 ? TWO_BYTE_WEIGHT : WIDE_WEIGHT;
      bytes += code < 0x800 ? 1 : 2;
    }
  }
  return { tokens: Math.ceil(weight / 100), mostTokens: bytes };
}

export const estimateTokens = (text: string): number => sizeOfText(text).tokens;
