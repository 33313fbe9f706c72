import type { ReactNode } from "react";
import { ShareBar } from "@/components/spend/share-bar";
import { nameOf } from "./seed-name";

interface SeedShareProps {
  seed: { index: number; label?: string; share: number };
  children?: ReactNode;
}

/** One bar of an attribution. */
export function SeedShare({ seed, children }: SeedShareProps) {
  return (
    <li className="flex flex-col gap-1.5 text-sm">
      <p className="flex justify-between gap-3">
        <span dir="auto" className="wrap-anywhere">
          {nameOf(seed)}
        </span>
        <span className="tabular-nums">{Math.round(seed.share * 100)}%</span>
      </p>
      <ShareBar share={seed.share} />
      {children}
    </li>
  );
}
