"use client";

import { continueWithProvider } from "@/app/(auth)/actions";
import { ProviderButton, type ProviderChoice } from "./provider-button";

interface ProviderChoicesProps {
  providers: ProviderChoice[];
  link: Parameters<typeof continueWithProvider>[0]["link"];
}

export function ProviderChoices({ providers, link }: ProviderChoicesProps) {
  if (providers.length === 0) return null;
  return (
    <div className="flex flex-col gap-4">
      <p className="flex items-center gap-3 text-muted-foreground text-sm before:h-px before:flex-1 before:bg-border after:h-px after:flex-1 after:bg-border">
        or
      </p>
      {providers.map(({ id, name }) => (
        <ProviderButton key={id} leave={() => continueWithProvider({ provider: id, link })}>
          Continue with {name}
        </ProviderButton>
      ))}
    </div>
  );
}
