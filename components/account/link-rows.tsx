import { ChevronRight, type LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Rows } from "./rows";

interface LinkRowProps {
  href: string;
  Icon?: LucideIcon;
  title: string;
  detail: ReactNode;
  /** A badge or a figure, before the arrow. */
  children?: ReactNode;
}

export function LinkRow({ href, Icon, title, detail, children }: LinkRowProps) {
  return (
    <li>
      <Link
        href={href}
        className="flex items-center gap-3.5 px-4 py-3 hover:bg-muted focus-visible:-outline-offset-2 active:bg-muted"
      >
        {Icon && <Icon aria-hidden className="size-5 shrink-0 text-muted-foreground" />}
        <span className="wrap-anywhere min-w-0 flex-1 font-medium text-[0.9375rem]">
          {title}
          <span className="block font-normal text-muted-foreground text-sm">{detail}</span>
        </span>
        {children}
        <ChevronRight aria-hidden className="size-4.5 shrink-0 text-muted-foreground" />
      </Link>
    </li>
  );
}

export function LinkRows({ links }: { links: readonly LinkRowProps[] }) {
  return (
    <Rows>
      {links.map((link) => (
        <LinkRow key={link.href} {...link} />
      ))}
    </Rows>
  );
}
