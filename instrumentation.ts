export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME !== "nodejs") return;
  const [{ startServer }, chat] = await Promise.all([
    import("@/lib/runtime/start-server"),
    import("@/app/api/chat/route"),
  ]);
  await startServer(
    new Map([["POST /api/chat", (request) => chat.POST(request, { params: Promise.resolve({}) })]]),
  );
}
