"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Logo } from "@/components/ui/logo";
import { TAB_CLASSES, tabsAt } from "./tabs";

export function Navigation({ children }: { children: ReactNode }) {
  return (
    <nav
      aria-label="Main"
      className="flex in-data-keyboard:max-md:hidden shrink-0 border-t bg-sidebar pb-[env(safe-area-inset-bottom)] md:order-first md:w-18 md:flex-col md:gap-1 md:border-t-0 md:border-r md:px-1.5"
    >
      <Logo className="mx-auto my-3.5 size-7 max-md:hidden" />
      {tabsAt(usePathname()).map(({ label, icon: Icon, href, current }) => (
        <Link key={href} href={href} aria-current={current ? "page" : undefined} className={TAB_CLASSES}>
          <Icon aria-hidden className="size-5" />
          {label}
        </Link>
      ))}
      {children}
    </nav>
  );
}
