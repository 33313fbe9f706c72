import { deleteOwnAccount, deletionRequest } from "@/lib/account/delete-account";
import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  {
    summary: "Delete your account, with all of its data",
    description:
      "`email` is the account's own. `password` and `code` are needed if the account has a password, and a second factor.",
    body: deletionRequest,
    reply: done,
  },
  (caller, { body, request }) => deleteOwnAccount(caller, request.headers, body),
);
