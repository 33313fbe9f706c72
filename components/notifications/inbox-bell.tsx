import { Bell } from "lucide-react";
import Link from "next/link";
import { Button } from "@/components/ui/button";
import { useUnread } from "./unread";

export function InboxBell() {
  const unread = useUnread();
  const mark = unread > 99 ? "99+" : unread;
  return (
    <Button asChild variant="ghost" size="icon" className="relative">
      <Link
        href="/inbox"
        prefetch={false}
        title="Inbox"
        aria-label={unread > 0 ? `${mark} unread in your inbox` : "Inbox"}
      >
        <Bell />
        {unread > 0 && (
          <span className="absolute top-1.5 left-1/2 min-w-4 rounded-full bg-primary px-1 text-center font-semibold text-[0.625rem] text-primary-foreground leading-4">
            {mark}
          </span>
        )}
      </Link>
    </Button>
  );
}
