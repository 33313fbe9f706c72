import { build } from "esbuild";
import { expect, test } from "vitest";

const SDKS =
  /^(?:googleapis|@octokit|@nangohq|isomorphic-git|nodemailer|postal-mime|emulate|grammy|@slack|@discordjs|discord-api-types|stripe|@vercel|@opentelemetry|prom-client|otpauth)\b/;

test("the server's start imports no service's SDK", async () => {
  const entry = "lib/runtime/start-server.ts";
  const { metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    metafile: true,
    write: false,
  });
  const loaded = new Set([entry]);
  for (const file of loaded)
    for (const { path, kind } of metafile.inputs[file]?.imports ?? [])
      if (kind !== "dynamic-import") loaded.add(path);

  expect([...loaded]).toEqual(
    expect.arrayContaining(["lib/tools/gmail/index.ts", "lib/tools/github/index.ts", "pg"]),
  );
  expect([...loaded].filter((path) => SDKS.test(path))).toEqual([]);
});
