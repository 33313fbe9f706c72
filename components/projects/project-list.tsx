"use client";

import { ChevronRight, FolderOpen, Plus } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { createProjectAction } from "@/app/(app)/(chat)/projects/actions";
import { Rows } from "@/components/account/rows";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import type { ProjectSummary } from "@/engine/projects/project";
import { ProjectSheet } from "./project-sheet";

const counted = (count: number, thing: string) => `${count} ${thing}${count === 1 ? "" : "s"}`;

export function ProjectList({ projects }: { projects: ProjectSummary[] }) {
  const router = useRouter();
  const [creating, setCreating] = useState(false);
  return (
    <div className="flex flex-col gap-3">
      {projects.length === 0 ? (
        <Card>
          <EmptyState
            icon={FolderOpen}
            title="No projects yet"
            description="Create one for a subject that you come back to, and explain it only once."
          />
        </Card>
      ) : (
        <Rows>
          {projects.map(({ id, name, conversationCount, fileCount }) => (
            <li key={id}>
              <Link
                href={`/projects/${id}`}
                prefetch={false}
                className="-outline-offset-2 flex min-h-16 items-center gap-3.5 px-4 py-3 hover:bg-muted/60"
              >
                <FolderOpen aria-hidden className="size-5 shrink-0 text-muted-foreground" />
                <span className="min-w-0 flex-1">
                  <span dir="auto" className="block truncate text-left font-medium text-[0.9375rem]">
                    {name}
                  </span>
                  <span className="text-muted-foreground text-sm">
                    {counted(conversationCount, "conversation")} · {counted(fileCount, "file")}
                  </span>
                </span>
                <ChevronRight aria-hidden className="size-4 shrink-0 text-muted-foreground" />
              </Link>
            </li>
          ))}
        </Rows>
      )}
      <Button onClick={() => setCreating(true)}>
        <Plus aria-hidden />
        New project
      </Button>
      {creating && (
        <ProjectSheet
          save={createProjectAction}
          onSaved={({ id }) => {
            setCreating(false);
            router.push(`/projects/${id}`);
          }}
          onClose={() => setCreating(false)}
        />
      )}
    </div>
  );
}
