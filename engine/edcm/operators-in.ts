import { OPERATORS, type OperatorVector, operatorVector } from "./operators";
import { proseOf } from "./text/prose";
import { readWords } from "./text/words";

/** Far more of an answer than a plain turn can afford to read. */
const READ_CHARS = { head: 8000, tail: 2000 };

/** A whole text's operator vector. Undefined if it has nothing to count. */
export function operatorsIn(text: string): OperatorVector | undefined {
  const vector = operatorVector([readWords(proseOf(text, READ_CHARS, false).text).operators]);
  return OPERATORS.some((name) => vector[name] > 0) ? vector : undefined;
}
