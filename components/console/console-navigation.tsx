"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import { CONSOLE_GROUPS } from "./tabs";

const LINK =
  "-outline-offset-2 flex min-h-11 items-center rounded-lg font-medium text-muted-foreground text-sm transition-colors hover:text-foreground";

/** On a phone, two rows that never scroll: the groups, and the tabs of one. On a wide screen, all at the side. */
export function ConsoleNavigation() {
  const pathname = usePathname();
  const isHere = ({ href }: { href: string }) => `${pathname}/`.startsWith(`${href}/`);
  const open = CONSOLE_GROUPS.find(({ tabs }) => tabs.some(isHere));
  const current = (tab: { href: string }) => (isHere(tab) ? "page" : undefined);

  return (
    <nav
      aria-label="Console"
      className="shrink-0 border-b md:w-44 md:overflow-y-auto md:border-r md:border-b-0"
    >
      <div className="md:hidden">
        <ul className="flex border-b px-2">
          {CONSOLE_GROUPS.map((group) => (
            <li key={group.name} className="flex-1">
              <Link
                href={group.tabs[0]?.href ?? "/console"}
                aria-label={`${group.name} group`}
                aria-current={group === open || undefined}
                className={`${LINK} -mb-px justify-center rounded-none border-transparent border-b-2 aria-[current]:border-primary aria-[current]:text-foreground`}
              >
                {group.name}
              </Link>
            </li>
          ))}
        </ul>
        <ul className="flex px-2">
          {open?.tabs.map((tab) => (
            <li key={tab.href}>
              <Link
                href={tab.href}
                aria-current={current(tab)}
                className={`${LINK} group min-w-11 justify-center`}
              >
                <span className="rounded-full px-3 py-1 group-aria-[current]:bg-primary/10 group-aria-[current]:text-primary">
                  {tab.label}
                </span>
              </Link>
            </li>
          ))}
        </ul>
      </div>
      <div className="flex flex-col gap-1 p-3 max-md:hidden">
        {CONSOLE_GROUPS.map(({ name, tabs }) => (
          <div key={name}>
            <p className="px-3 py-1 text-muted-foreground text-xs uppercase tracking-wide">{name}</p>
            <ul aria-label={name}>
              {tabs.map((tab) => (
                <li key={tab.href}>
                  <Link
                    href={tab.href}
                    aria-current={current(tab)}
                    className={`${LINK} pointer-fine:min-h-7.5 px-3 text-foreground aria-[current]:bg-primary/10 aria-[current]:text-primary`}
                  >
                    {tab.label}
                  </Link>
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
    </nav>
  );
}
