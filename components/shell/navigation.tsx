"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import { Logo } from "@/components/ui/logo";
import { tabsAt } from "./tabs";

export function Navigation() {
  return (
    <nav
      aria-label="Main"
      className="flex in-data-keyboard:max-md:hidden shrink-0 border-t bg-sidebar pb-[env(safe-area-inset-bottom)] md:order-first md:w-18 md:flex-col md:gap-1 md:border-t-0 md:border-r md:px-1.5"
    >
      <Logo className="mx-auto my-3.5 size-7 max-md:hidden" />
      {tabsAt(usePathname()).map(({ label, icon: Icon, href, current }) => (
        <Link
          key={href}
          href={href}
          aria-current={current ? "page" : undefined}
          className="-outline-offset-2 flex h-13 flex-col items-center justify-center gap-0.5 rounded-xl font-medium text-[0.6875rem] text-muted-foreground transition-colors hover:text-foreground aria-[current]:text-primary max-md:flex-1 md:h-15 md:gap-1"
        >
          <Icon aria-hidden className="size-5" />
          {label}
        </Link>
      ))}
    </nav>
  );
}
