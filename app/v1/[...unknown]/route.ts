import { AppError } from "@/engine/errors";
import { route } from "@/lib/http/route";
import { OPENAI_ERRORS } from "@/lib/openai-api/errors";

const unknown = route({ summary: "Any other path", errors: OPENAI_ERRORS }, () => {
  throw new AppError("not_found", "Of OpenAI's API, a0p has /v1/chat/completions and /v1/models.");
});

export { unknown as DELETE, unknown as GET, unknown as PATCH, unknown as POST, unknown as PUT };
