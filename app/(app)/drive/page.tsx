import { FolderOpen } from "lucide-react";
import { DriveRow } from "@/components/drive/drive-row";
import { DRIVE_HOME, driveHref } from "@/components/drive/links";
import { LinkButton, NothingYet, Places, Rows, SearchBox } from "@/components/google/listing";
import { orTrouble } from "@/components/google/trouble";
import { Alert } from "@/components/ui/alert";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { driveQuery, INCOMPLETE, isPlace, PLACES } from "@/engine/drive/files";
import { checkInput } from "@/lib/http/check-input";
import { pageCaller } from "@/lib/http/page-caller";
import { findDriveFile, listDrive } from "@/lib/integrations/drive/list-drive";

export const metadata = { title: "Drive" };

export default async function DrivePage({ searchParams }: { searchParams: Promise<object> }) {
  const user = await pageCaller();
  return orTrouble(DRIVE_HOME, async () => {
    const query = checkInput(driveQuery, await searchParams);
    const { q, folderId = "root" } = query;
    const [{ files, nextPageToken, incompleteSearch }, folder] = await Promise.all([
      listDrive({ user }, query),
      isPlace(folderId) ? undefined : findDriveFile({ user }, folderId),
    ]);
    const places = Object.entries(PLACES).map(([id, name]) => ({
      name,
      href: driveHref({ folderId: id }),
      isCurrent: id === folderId && !q,
    }));
    const up = folder?.parentId
      ? { href: driveHref({ folderId: folder.parentId }), label: "Up" }
      : DRIVE_HOME;
    return (
      <Page
        key={driveHref(query)}
        title={q ? "Search" : (folder?.name ?? "Drive")}
        back={folder || q ? up : DRIVE_HOME.parent}
      >
        <div className="-mt-3 flex flex-col gap-4">
          <SearchBox action="/drive" label="Search all of Drive" q={q} />
          <Places label="Drives" places={places} />
          {incompleteSearch && <Alert>{INCOMPLETE}</Alert>}
          {files.length > 0 ? (
            <Rows>
              {files.map((file, place) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: a shortcut has the id of what it leads to
                <DriveRow key={place} file={file} />
              ))}
            </Rows>
          ) : nextPageToken ? (
            <NothingYet />
          ) : (
            <EmptyState
              icon={FolderOpen}
              title={q ? "No file matches" : "Nothing here"}
              description={
                q
                  ? "Try fewer words. Drive finds whole words, and the start of a name."
                  : "Look in another place, or search."
              }
            />
          )}
          {nextPageToken && (
            <LinkButton href={driveHref({ ...query, pageToken: nextPageToken })}>More</LinkButton>
          )}
        </div>
      </Page>
    );
  });
}
