const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}！？，]/u;

/** What was typed, followed by what was heard, with a space where the script has spaces. */
export function joinHeard(typed: string, heard: string[]): string {
  return heard.reduce((text, piece) => {
    const words = piece.trim();
    const joint = text.slice(-1) + words.slice(0, 1);
    const touches = joint.length < 2 || /^\s|[.,!?;:]$/.test(joint) || UNSPACED.test(joint);
    return text + (touches ? "" : " ") + words;
  }, typed);
}
