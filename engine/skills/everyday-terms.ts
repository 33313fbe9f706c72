import { termsOf } from "@/engine/search/terms";

const WORDS = `
  add agent always analyze answer anything apply ask available back based best better big build call change check
  come company complete content create current data day delete detail different easy edit end etc even every example
  file find first follow free full generate get give go good great help high idea include information item keep key kind
  know large last learn let like list little live local long look lot make manage many may much name need never new next
  number old one open output part people plain provide put quick read ready real request result right run say search see
  send set share short show simple skill small something start step support take task tell text thing think three time
  today tool try turn two type update use useful user using via view want way week well without word work write year`;

const EVERYDAY = new Set(termsOf(WORDS));
/** One character of Chinese or Korean, or two of kana, which are mostly endings and particles. */
const FRAGMENT = /^(?:\d+|.|\p{sc=Hiragana}{2})$/u;

/** It could stand in a request on any subject. */
export const isEveryday = (term: string) => EVERYDAY.has(term) || FRAGMENT.test(term);
