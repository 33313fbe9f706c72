import { route } from "@/lib/http/route";
import { searchReply, searchRequest } from "@/lib/search/schemas";
import { search } from "@/lib/search/search";

export const GET = route(
  { summary: "Search your facts and conversations", query: searchRequest, reply: searchReply },
  (caller, { query }) => search(caller, query),
);
