"use server";

import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";
import { cancelImport } from "@/lib/import/imports";

export const cancelImportAction = action({ input: idParams }, (caller, { id }) => cancelImport(caller, id));
