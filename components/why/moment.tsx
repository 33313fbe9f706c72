"use client";

import { useTimeZone } from "@/components/shell/time-zone";
import { momentInWords, secondInWords } from "@/engine/time-zone";

export function Moment({ at, toTheSecond }: { at: string; toTheSecond?: boolean }) {
  const inWords = toTheSecond ? secondInWords : momentInWords;
  return <time dateTime={at}>{inWords(Date.parse(at), useTimeZone())}</time>;
}
