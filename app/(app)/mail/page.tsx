import { MailOpen, SquarePen } from "lucide-react";
import { LinkButton, NothingYet, Places, Rows, SearchBox } from "@/components/google/listing";
import { orTrouble } from "@/components/google/trouble";
import { composeHref, MAIL_HOME, mailHref } from "@/components/mail/links";
import { MessageRow } from "@/components/mail/message-row";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { folderOf, type MailFolder, mailQuery } from "@/engine/mail/message";
import { checkInput } from "@/lib/http/check-input";
import { pageCaller } from "@/lib/http/page-caller";
import { listMail } from "@/lib/integrations/gmail/list-mail";

export const metadata = { title: "Mail" };

const PER_PAGE = 20;

const FOLDER_NAMES: [MailFolder, string][] = [
  ["inbox", "Inbox"],
  ["unread", "Unread"],
  ["sent", "Sent"],
  ["drafts", "Drafts"],
  ["all", "All"],
];

export default async function MailPage({ searchParams }: { searchParams: Promise<object> }) {
  const user = await pageCaller();
  return orTrouble(MAIL_HOME, async () => {
    const query = checkInput(mailQuery, { ...(await searchParams), maxResults: PER_PAGE });
    const { q, pageToken } = query;
    const { messages, nextPageToken } = await listMail({ user }, query);
    const places = FOLDER_NAMES.map(([folder, name]) => ({
      name,
      href: mailHref({ folder, q }),
      isCurrent: folder === folderOf(query),
    }));
    const newest = { href: mailHref({ ...query, pageToken: undefined }), label: "Newest" };
    return (
      <Page
        key={mailHref(query)}
        title={q ? "Search" : "Mail"}
        back={pageToken ? newest : q ? MAIL_HOME : MAIL_HOME.parent}
      >
        <div className="-mt-3 flex flex-col gap-4">
          <div className="flex gap-2">
            <SearchBox action="/mail" label="Search mail" q={q} />
            <LinkButton href={composeHref()} variant="default">
              <SquarePen aria-hidden />
              Compose
            </LinkButton>
          </div>
          <Places label="Folders" places={places} />
          {messages.length > 0 ? (
            <Rows>
              {messages.map((message) => (
                <MessageRow key={message.id} message={message} />
              ))}
            </Rows>
          ) : nextPageToken ? (
            <NothingYet />
          ) : (
            <EmptyState
              icon={MailOpen}
              title={q ? "No mail matches" : "No mail here"}
              description={
                q
                  ? "Try other words, or Gmail's own terms, such as from: and has:attachment."
                  : "Look under All, or search."
              }
            />
          )}
          {nextPageToken && (
            <LinkButton href={mailHref({ ...query, pageToken: nextPageToken })}>Older</LinkButton>
          )}
        </div>
      </Page>
    );
  });
}
