import { hookTestReply } from "@/lib/hooks/schemas";
import { testHook } from "@/lib/hooks/test-hook";
import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  { summary: "Send a hook a sample for each of its points", params: idParams, reply: hookTestReply },
  (caller, { params }) => testHook(caller, params.id),
);
