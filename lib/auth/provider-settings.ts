import { AppError } from "@/engine/errors";
import type { Environment } from "@/lib/runtime/config";
import { readWebAddress } from "./origin";
import { type ProviderId, providerId } from "./schemas";

export interface ProviderSettings {
  id: ProviderId;
  name: string;
  issuer: string;
  clientId: string;
  clientSecret: string;
}

const KNOWN: Record<ProviderId, { name: string; issuer?: string }> = {
  google: { name: "Google", issuer: "https://accounts.google.com" },
  github: { name: "GitHub", issuer: "https://github.com" },
  oidc: { name: "Single sign-on" },
};

/** The outside providers that the environment turns on. One that is half set is an error. */
export function readProviders(env: Environment): ProviderSettings[] {
  return providerId.options.flatMap((id) => {
    const prefix = `AUTH_${id.toUpperCase()}_`;
    const read = (part: string) => env[prefix + part]?.trim();
    const given = ["ID", "SECRET", "ISSUER"].find(read);
    if (!given) return [];
    const missing = (part: string): never => {
      throw new AppError("invalid", `${prefix}${given} is set, so ${prefix}${part} must be too.`);
    };
    return {
      id,
      name: read("NAME") ?? KNOWN[id].name,
      clientId: read("ID") ?? missing("ID"),
      clientSecret: read("SECRET") ?? missing("SECRET"),
      issuer:
        readWebAddress(env, `${prefix}ISSUER`)?.href ?? new URL(KNOWN[id].issuer ?? missing("ISSUER")).href,
    };
  });
}

/** What a page may know of them. */
export const providerChoices = (env: Environment) => readProviders(env).map(({ id, name }) => ({ id, name }));
