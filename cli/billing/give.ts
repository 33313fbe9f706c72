import { withRuntime } from "@/cli/with-runtime";
import { listUsers } from "@/db/stores/users";
import { AppError } from "@/engine/errors";
import { complimentaryPlan, creditGrant, grantCredits, setComplimentaryPlan } from "@/lib/billing/grants";
import { checkInput } from "@/lib/http/check-input";
import { callerFor } from "@/lib/runtime/caller";

interface Options {
  all?: boolean;
  plan?: string;
  credits?: string;
}

export async function give(emails: string[], { all = false, plan, credits }: Options): Promise<void> {
  if (all === emails.length > 0) throw new AppError("invalid", "Name the members' emails, or pass --all.");
  const free = plan && checkInput(complimentaryPlan, { plan: plan === "none" ? null : plan });
  if (credits && Number.isNaN(Number(credits)))
    throw new AppError("invalid", "--credits takes a number of US dollars, such as 5 or 2.50.");
  const grant = credits && checkInput(creditGrant, { usd: Number(credits) });
  if (!free && !grant) throw new AppError("invalid", "Say what to give, with --plan or --credits.");
  const named = emails.map((email) => email.toLowerCase());

  await withRuntime(async (runtime) => {
    const users = await listUsers(runtime.database.db);
    const owner = users.find(({ role }) => role === "owner");
    const members = users.filter(({ role, email }) => role === "member" && (all || named.includes(email)));
    const unknown = named.filter((email) => !members.some((member) => member.email === email));
    if (!owner || unknown.length > 0)
      throw new AppError(
        "not_found",
        `Nothing was given, since there is no member ${unknown.join(" or ") || "yet"}.`,
      );
    const caller = callerFor(runtime, owner);
    for (const { id, email } of members) {
      if (free) await setComplimentaryPlan(caller, id, free);
      if (grant) await grantCredits(caller, id, grant);
      console.log(`Given to ${email}`);
    }
  });
}
