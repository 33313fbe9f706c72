import { withQuery } from "@/components/files/links";
import type { DriveQuery } from "@/engine/drive/files";

export const DRIVE_HOME = { label: "Drive", href: "/drive", parent: { label: "Files", href: "/files" } };

export const driveHref = ({ folderId, q, pageToken }: Partial<DriveQuery>) =>
  withQuery("/drive", { folderId, q, pageToken });
