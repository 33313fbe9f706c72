"use client";

import { SearchX, TriangleAlert } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import { Rows } from "@/components/account/rows";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Input } from "@/components/ui/input";
import { Section } from "@/components/ui/section";
import { Spinner } from "@/components/ui/spinner";
import { type ApiDocument, groupEndpoints } from "./document";
import { EndpointRow } from "./endpoint-row";

const SOURCE = "/api/openapi.json";

/** Reads the same document that programs do, so the two cannot differ. */
export function ApiReference() {
  const [api, setApi] = useState<ApiDocument | "loading" | "failed">("loading");
  const [filter, setFilter] = useState("");
  const load = useCallback(() => {
    setApi("loading");
    fetch(SOURCE)
      .then(async (response) => setApi(response.ok ? await response.json() : "failed"))
      .catch(() => setApi("failed"));
  }, []);
  useEffect(load, [load]);

  if (api === "loading") {
    return (
      <p role="status" className="flex items-center justify-center gap-2 py-8 text-muted-foreground text-sm">
        <Spinner /> Loading the routes
      </p>
    );
  }
  if (api === "failed") {
    return (
      <EmptyState
        icon={TriangleAlert}
        title="The routes could not be loaded"
        description="Check your connection."
      >
        <Button onClick={load}>Try again</Button>
      </EmptyState>
    );
  }
  const groups = groupEndpoints(api, filter);
  return (
    <>
      <div>
        <Input
          type="search"
          aria-label="Filter the routes"
          placeholder="Filter, such as “post chat”"
          autoCapitalize="none"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <a
          href={SOURCE}
          download="a0p-openapi.json"
          className="-mb-3 inline-flex min-h-11 items-center px-1 text-muted-foreground text-sm underline hover:text-foreground"
        >
          Download as OpenAPI 3.1
        </a>
      </div>
      {groups.length === 0 && (
        <EmptyState icon={SearchX} title="No route matches" description="Try fewer words." />
      )}
      {groups.map(([group, endpoints]) => (
        <Section key={group} title={group}>
          <Rows>
            {endpoints.map((endpoint) => (
              <EndpointRow key={endpoint.operationId} endpoint={endpoint} />
            ))}
          </Rows>
        </Section>
      ))}
    </>
  );
}
