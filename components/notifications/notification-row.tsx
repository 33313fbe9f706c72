import {
  AlarmClock,
  Check,
  CircleCheck,
  CircleX,
  Lightbulb,
  type LucideIcon,
  ShieldQuestionMark,
  Trash2,
  TriangleAlert,
  Wallet,
} from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { deleteNotificationsAction, markReadAction } from "@/app/(app)/inbox/actions";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import type { NotificationKind, NotificationView } from "@/engine/notifications/notification";
import { momentInWords } from "@/engine/time-zone";

const ICONS: Record<NotificationKind, [LucideIcon, string]> = {
  finished: [CircleCheck, "text-success"],
  failed: [CircleX, "text-destructive"],
  approval: [ShieldQuestionMark, "text-warning"],
  budget: [Wallet, "text-warning"],
  reminder: [AlarmClock, "text-primary"],
  discovery: [Lightbulb, "text-primary"],
  alert: [TriangleAlert, "text-warning"],
};

export function NotificationRow({ notification, zone }: { notification: NotificationView; zone: string }) {
  const { id, kind, title, body, href, read, createdAt } = notification;
  const router = useRouter();
  const { pending, run } = useAction();
  const [Icon, colour] = ICONS[kind];
  const markRead = () => read || run(markReadAction({ id }), router.refresh);

  return (
    <li className={cn("relative flex gap-3 py-3 pr-1.5 pl-4", href && "hover:bg-muted/50")}>
      <Icon aria-hidden className={cn("mt-0.5 size-5 shrink-0", read ? "text-muted-foreground" : colour)} />
      <div className="wrap-anywhere min-w-0 flex-1 text-muted-foreground text-sm">
        <p dir="auto" className={cn("text-left text-[0.9375rem]", !read && "font-semibold text-foreground")}>
          {!read && <span className="sr-only">Unread: </span>}
          {href ? (
            <Link href={href} prefetch={false} onClick={markRead} className="after:absolute after:inset-0">
              {title}
            </Link>
          ) : (
            title
          )}
        </p>
        {body && (
          <p
            dir="auto"
            className={cn("whitespace-pre-line text-left", href?.startsWith("/c/") && "line-clamp-5")}
          >
            {body}
          </p>
        )}
        <time dateTime={createdAt} className="mt-1 block text-xs">
          {momentInWords(Date.parse(createdAt), zone)}
        </time>
      </div>
      <Button
        variant="ghost"
        size="icon"
        className="relative -mt-2"
        aria-label={`${read ? "Delete" : "Mark as read"}: ${title}`}
        title={read ? "Delete" : "Mark as read"}
        pending={pending}
        onClick={read ? () => run(deleteNotificationsAction({ id }), router.refresh) : markRead}
      >
        {read ? <Trash2 /> : <Check />}
      </Button>
    </li>
  );
}
