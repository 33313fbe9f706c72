export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME !== "nodejs") return;
  const [{ startServer }, chat] = await Promise.all([
    import("@/lib/runtime/start-server"),
    import("@/app/api/chat/route"),
  ]);
  const context = { params: Promise.resolve({}) };
  await startServer(
    new Map([
      ["POST /api/chat", (request) => chat.POST(request, context)],
      [
        "POST /v1/chat/completions",
        async (request) => (await import("@/app/v1/chat/completions/route")).POST(request, context),
      ],
      [
        "POST /api/hub/run",
        async (request) => (await import("@/app/api/hub/run/route")).POST(request, context),
      ],
    ]),
  );
}
