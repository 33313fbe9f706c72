"use client";

import { useEffect } from "react";

const SMALLEST_KEYBOARD_PX = 150;

/**
 * iOS lays its keyboard over the page instead of resizing it. This tells the CSS what is left to draw in,
 * and sets `data-keyboard` on every phone so that the tabs can make room.
 */
export function KeyboardInset() {
  useEffect(() => {
    const viewport = window.visualViewport;
    if (!viewport || !matchMedia("(pointer: coarse)").matches) return;
    const root = document.documentElement;
    const tallestByWidth = new Map<number, number>();

    const measure = () => {
      if (viewport.scale > 1.01) return;
      const { height, offsetTop } = viewport;
      const tallest = Math.max(height, tallestByWidth.get(innerWidth) ?? 0);
      tallestByWidth.set(innerWidth, tallest);
      const typing = document.activeElement?.matches("input, textarea") ?? false;
      const open = typing && tallest - height > SMALLEST_KEYBOARD_PX;
      root.toggleAttribute("data-keyboard", open);
      const lengths = {
        "--visible-height": height,
        "--visible-top": offsetTop,
        "--keyboard-height": Math.max(0, root.clientHeight - height - offsetTop),
      };
      for (const [name, px] of Object.entries(lengths)) root.style.setProperty(name, open ? `${px}px` : null);
    };

    const listening = new AbortController();
    measure();
    viewport.addEventListener("resize", measure, listening);
    viewport.addEventListener("scroll", measure, listening);
    return () => listening.abort();
  }, []);
  return null;
}
