import { OAuth2Server } from "oauth2-mock-server";

/** An OpenID Connect provider on loopback that signs in, unasked, whoever `claims` describes. */
export async function startIdentityProvider() {
  const server = new OAuth2Server();
  await server.issuer.keys.generate("RS256");
  await server.start(0, "127.0.0.1");
  server.issuer.url = `http://127.0.0.1:${server.address().port}`;
  const provider = {
    claims: { sub: "nobody" } as Record<string, unknown>,
    service: server.service,
    env: {
      AUTH_OIDC_ISSUER: server.issuer.url,
      AUTH_OIDC_ID: "a0p",
      AUTH_OIDC_SECRET: "the-client-secret",
      AUTH_OIDC_NAME: "Acme",
    },
    stop: () => server.stop(),
  };
  server.service.on("beforeTokenSigning", ({ payload }) =>
    Object.assign(payload, { sub: provider.claims.sub }),
  );
  server.service.on("beforeUserinfo", (reply) => Object.assign(reply, { body: provider.claims }));
  return provider;
}
