"use server";

import { z } from "zod";
import { backUpSoon, backupPlan, saveBackupPlan, stopBackups } from "@/lib/backup/plan";
import { action } from "@/lib/http/action";

const access = "owner";

export const saveBackupPlanAction = action({ input: backupPlan, access }, saveBackupPlan);

export const stopBackupsAction = action({ input: z.void(), access }, stopBackups);

export const backUpNowAction = action({ input: z.void(), access }, backUpSoon);
