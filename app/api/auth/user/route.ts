import { userReply } from "@/lib/auth/replies";
import { route } from "@/lib/http/route";

export const GET = route({ summary: "Who the caller is", reply: userReply }, ({ user }) => user);
