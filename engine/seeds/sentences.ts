import { introducesPaste, ownWords, PASTED } from "@/engine/pins/own-words";
import { type Topics, topicsOf } from "./topics";

const CHARS_READ = 4000;
const MOST_SENTENCES = 12;

const SENTENCE = /(?:[^.!?。！？\n]|[.!?](?![\s]|$)|(?<=\b(?:Mrs?|Ms|Dr|St|vs|e\.g|i\.e))\.)+[.!?。！？]?/g;
const CODE_BLOCK = /```[\s\S]*?(?:```|$)/g;
const MARKDOWN = /^\s*(?:[-*+>]|\d+\))\s+|\*\*|`/g;
const HEADING_OR_TABLE = /^\s*[#|].*/gm;

export interface Sentence {
  text: string;
  /** The same, with what it quotes blotted out. */
  own: string;
  topics: Topics;
}

/** Where the writer speaks in their own words: nothing pasted, fenced or forwarded. What they quote is blotted out. */
export function* ownSpans(text: string): Generator<{ own: string; index: number }> {
  const blotted = ownWords(text);
  for (const { 0: whole, index } of blotted.matchAll(SENTENCE)) {
    const handsOver = introducesPaste(whole, blotted[index + whole.length] === "\n");
    const own = handsOver ? whole.replace(/(?::\s|：).*/, "") : whole;
    if (!own.includes(PASTED)) yield { own, index };
    if (handsOver) return;
  }
}

/** The first of those, as sentences. */
export function ownSentences(message: string): Sentence[] {
  const text = message.slice(0, CHARS_READ).replace(/\r\n?/g, "\n");
  const sentences: Sentence[] = [];
  for (const { own, index } of ownSpans(text)) {
    const said = text.slice(index, index + own.length).trim();
    if (said) sentences.push({ text: said, own: own.trim(), topics: topicsOf(said) });
    if (sentences.length === MOST_SENTENCES) break;
  }
  return sentences;
}

/** The first of an answer's prose, without its Markdown. */
export function answerSentences(answer: string): Omit<Sentence, "own">[] {
  const prose = answer.slice(0, CHARS_READ).replace(CODE_BLOCK, "\n").replace(HEADING_OR_TABLE, "");
  return (prose.match(SENTENCE) ?? []).slice(0, MOST_SENTENCES).map((sentence) => {
    const text = sentence.replace(MARKDOWN, "").trim();
    return { text, topics: topicsOf(text) };
  });
}
