import { ChevronLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { cn } from "./cn";

/** A mail's subject or a file's name can be this long, and would fill a phone's screen. */
const LONG_TITLE = 80;

/** For the pages that the chat's menu and header lead to. */
export const BACK_TO_CHAT = { href: "/", label: "Chat" };

interface PageProps {
  title: string;
  description?: ReactNode;
  back?: { href: string; label: string };
  children: ReactNode;
}

/** The frame of a page inside the shell: it scrolls, and spaces the sections that it is given. */
export function Page({ title, description, back, children }: PageProps) {
  return (
    <main className="relative min-h-0 min-w-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-2xl flex-col gap-7 px-4 pt-2 pb-10 md:pt-8">
        <header className="px-1">
          {back && (
            <Link
              href={back.href}
              className="-ml-1.5 inline-flex min-h-11 items-center gap-0.5 rounded-lg pr-3 text-muted-foreground text-sm hover:text-foreground"
            >
              <ChevronLeft aria-hidden className="size-4.5" />
              {back.label}
            </Link>
          )}
          <h1
            dir="auto"
            className={cn(
              "wrap-anywhere font-semibold tracking-tight first:mt-5",
              title.length > LONG_TITLE ? "text-base" : "text-2xl",
            )}
          >
            {title}
          </h1>
          {description && (
            <p className="wrap-anywhere mt-1.5 text-[0.9375rem] text-muted-foreground">{description}</p>
          )}
        </header>
        {children}
      </div>
    </main>
  );
}
