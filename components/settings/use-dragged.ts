import { useEffect, useRef, useState } from "react";

const SAVE_AFTER_MS = 400;

/** A slider's value is saved once it rests, or the page is left: arrow keys and a dragging thumb would each save every step. */
export function useDragged(save: (value: number) => unknown) {
  const [dragged, setDragged] = useState<number>();
  const flush = useRef(() => {});
  flush.current = () => {
    if (dragged === undefined) return;
    void save(dragged);
    setDragged(undefined);
  };
  useEffect(() => {
    if (dragged === undefined) return;
    const timer = setTimeout(() => flush.current(), SAVE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [dragged]);
  useEffect(() => () => flush.current(), []);
  return [dragged, setDragged] as const;
}
