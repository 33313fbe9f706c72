import type {
  AuthorizationServerMetadata,
  OAuthClientInformationMixed,
} from "@modelcontextprotocol/sdk/shared/auth.js";
import type { McpServerRow } from "@/db/stores/mcp";
import { createRedactor } from "@/engine/text/redact";
import type { UserRuntime } from "@/lib/runtime/caller";
import { environmentSecrets } from "@/lib/secrets/environment-secrets";

/** What the user gave. */
export interface Access {
  token?: string;
  /** Without one, the token is sent as a bearer token. */
  header?: string;
  /** For an authorization server that does not register clients by itself. */
  clientId?: string;
  clientSecret?: string;
  env?: Record<string, string>;
}

/** Whom a0p deals with for tokens. It is fixed at sign-in, so that a server cannot later send them elsewhere. */
export interface Authority {
  issuer: string;
  metadata?: AuthorizationServerMetadata;
  clientInformation: OAuthClientInformationMixed;
  resource?: string;
}

export interface Grant extends Authority {
  accessToken: string;
  refreshToken?: string;
  expiresAt?: number;
}

export interface SignIn extends Authority {
  stateDigest: string;
  codeVerifier: string;
  redirectUri: string;
  expiresAt: number;
}

interface Sealed {
  sealedAccess: Access;
  sealedGrant: Grant;
  sealedSignIn: SignIn;
}

type Server = Pick<McpServerRow, "id" | "url">;

export const mcpBinding = (userId: string, { id, url }: Server, field: keyof Sealed) =>
  `mcp:${userId}:${id}:${url}:${field}`;

export function seal<Field extends keyof Sealed>(
  { runtime, userId }: UserRuntime,
  server: Server,
  field: Field,
  value: Sealed[Field],
): string {
  return runtime.keys.seal(JSON.stringify(value), mcpBinding(userId, server, field));
}

export function unseal<Field extends keyof Sealed>(
  { runtime, userId }: UserRuntime,
  server: McpServerRow,
  field: Field,
): Sealed[Field] | undefined {
  const json = runtime.keys.unseal(server[field] ?? "", mcpBinding(userId, server, field));
  return json === undefined ? undefined : JSON.parse(json);
}

export function secretsOf(user: UserRuntime, server: McpServerRow): string[] {
  const { token, clientSecret, env = {} } = unseal(user, server, "sealedAccess") ?? {};
  const grant = unseal(user, server, "sealedGrant");
  const given = [
    token,
    clientSecret,
    grant?.accessToken,
    grant?.refreshToken,
    grant?.clientInformation.client_secret,
  ];
  return [...given.flatMap((secret) => secret ?? []), ...environmentSecrets(env)];
}

/** For whatever a server says. Give the row from before and after, as its tokens may have been renewed in between. */
export const redactorFor = (user: UserRuntime, ...servers: McpServerRow[]) =>
  createRedactor([...user.runtime.secrets, ...servers.flatMap((server) => secretsOf(user, server))]);
