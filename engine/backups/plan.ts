import { z } from "zod";

export const BACKUP_LIMITS = { shortestPassphrase: 12, mostHours: 24 * 31, mostKept: 365 } as const;

export const BACKUPS_PAGE = "/account/backups";

export const backupsView = z.object({
  available: z.boolean().describe("False on a serverless host, which has no disk to keep them on"),
  defaultFolder: z.string(),
  plan: z
    .object({
      everyHours: z.int(),
      keep: z.int(),
      folder: z.string().nullable(),
      nextAt: z.string(),
      running: z.boolean(),
      problem: z.string().nullable().describe("Why the last try failed"),
      last: z
        .object({
          at: z.string(),
          file: z.string(),
          bytes: z.number(),
          warning: z.string().nullable().describe("What it had to leave out"),
        })
        .nullable(),
    })
    .nullable()
    .describe("Null while scheduled backups are off"),
});

export type BackupsView = z.infer<typeof backupsView>;

const NAMED_PACES: Record<number, string> = { 1: "Every hour", 24: "Every day", 168: "Every week" };

export const paceInWords = (everyHours: number) => NAMED_PACES[everyHours] ?? `Every ${everyHours} hours`;
