"use client";

import { Inbox } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { deleteNotificationsAction, markReadAction } from "@/app/(app)/inbox/actions";
import { RemoveButton } from "@/components/account/remove-button";
import { Rows } from "@/components/account/rows";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/section";
import type { NotificationView } from "@/engine/notifications/notification";
import { NotificationRow } from "./notification-row";
import { useUnread } from "./unread";

interface InboxListProps {
  notifications: NotificationView[];
  unread: number;
  zone: string;
  /** The address of the next page. */
  older?: string;
}

export function InboxList({ notifications, unread, zone, older }: InboxListProps) {
  const router = useRouter();
  const { pending, run } = useAction();
  const unreadNow = useUnread();
  useEffect(() => {
    if (unreadNow !== unread) router.refresh();
  }, [unreadNow, unread, router]);

  const readAll = (
    <Button
      variant="outline"
      size="sm"
      pending={pending}
      onClick={() => run(markReadAction({}), router.refresh)}
    >
      Mark all as read
    </Button>
  );
  const deleteAll = notifications.length > 0 && (
    <RemoveButton
      verb="Delete"
      name="what you have read"
      label="Delete all"
      consequence="The conversations and results that they point to stay."
      remove={() => deleteNotificationsAction({})}
    />
  );

  return (
    <Section
      title={unread > 0 ? `${unread} unread` : "Nothing unread"}
      action={unread > 0 ? readAll : deleteAll}
    >
      <Rows>
        {notifications.length === 0 && (
          <li>
            <EmptyState
              icon={Inbox}
              title="No notifications"
              description="Finished work, approvals, reminders and budget warnings arrive here."
            />
          </li>
        )}
        {notifications.map((notification) => (
          <NotificationRow key={notification.id} notification={notification} zone={zone} />
        ))}
      </Rows>
      {older && (
        <Button asChild variant="ghost">
          <Link href={older}>Older notifications</Link>
        </Button>
      )}
    </Section>
  );
}
