import type { ReactNode } from "react";
import { DeviceUser } from "@/components/shell/device-user";
import { Logo } from "@/components/ui/logo";

export default function AuthLayout({ children }: { children: ReactNode }) {
  return (
    <main className="flex h-dvh overflow-y-auto px-5 py-10">
      <div className="m-auto flex w-full max-w-sm flex-col gap-6">
        <Logo className="mx-auto size-11" />
        {children}
        <a href="/welcome" className="mx-auto p-3 text-muted-foreground text-sm hover:text-foreground">
          About this server
        </a>
      </div>
      <DeviceUser id={null} />
    </main>
  );
}
