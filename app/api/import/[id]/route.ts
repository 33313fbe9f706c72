import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { readImport } from "@/lib/import/imports";
import { importView } from "@/lib/import/schemas";

export const GET = route(
  { summary: "Read an import's progress, counts and problems", params: idParams, reply: importView },
  (caller, { params }) => readImport(caller, params.id),
);
