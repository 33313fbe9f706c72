import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { cancelImport } from "@/lib/import/imports";

export const POST = route(
  { summary: "Cancel an import, and keep what it has imported", params: idParams, reply: done },
  (caller, { params }) => cancelImport(caller, params.id),
);
