import type { Permission, Service } from "@/engine/connections/connection";
import type { UserRuntime } from "@/lib/runtime/caller";

export interface Grant {
  accessToken: string;
  refreshToken?: string;
  expiresAt?: number;
  /** Nango holds the refresh token, under this id. */
  nangoId?: string;
}

/** A sign-in that is under way. */
export interface Attempt {
  startedAt: number;
  wanted: Permission[];
  /** The path of the page that needed the connection. */
  back?: string;
  /** Absent if it goes through Nango. */
  oauth?: { stateDigest: string; codeVerifier: string; redirectUri: string };
}

function sealedAs<Value>(what: string) {
  const binding = ({ userId }: { userId: string }, service: Service) => `${what}:${userId}:${service}`;
  return {
    binding,
    seal: (user: UserRuntime, service: Service, value: Value) =>
      user.runtime.keys.seal(JSON.stringify(value), binding(user, service)),
    open(user: UserRuntime, service: Service, sealed = ""): Value | undefined {
      const json = user.runtime.keys.unseal(sealed, binding(user, service));
      return json === undefined ? undefined : JSON.parse(json);
    },
  };
}

export const grants = sealedAs<Grant>("connection");
export const attempts = sealedAs<Attempt>("connection-attempt");
