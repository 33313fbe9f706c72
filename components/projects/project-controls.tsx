"use client";

import { Pencil, SquarePen } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { deleteProjectAction, updateProjectAction } from "@/app/(app)/(chat)/projects/actions";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { Sheet } from "@/components/ui/sheet";
import type { ProjectView } from "@/engine/projects/project";
import { ProjectSheet } from "./project-sheet";

export function ProjectControls({ project }: { project: ProjectView }) {
  const [editing, setEditing] = useState(false);
  const close = () => setEditing(false);
  return (
    <div className="-mt-2 flex gap-2">
      <Button asChild className="flex-1">
        <Link href={`/?project=${project.id}`} prefetch={false}>
          <SquarePen aria-hidden />
          New chat in this project
        </Link>
      </Button>
      <Button variant="outline" onClick={() => setEditing(true)}>
        <Pencil aria-hidden className="scale-90" />
        Edit
      </Button>
      {editing && (
        <ProjectSheet
          project={project}
          save={(words) => updateProjectAction({ id: project.id, ...words })}
          onSaved={close}
          onClose={close}
        />
      )}
    </div>
  );
}

export function DeleteProject({ project: { id, name } }: { project: ProjectView }) {
  const router = useRouter();
  const [asking, setAsking] = useState(false);
  const { pending, run } = useAction();
  return (
    <>
      <Button
        variant="ghost"
        className="text-destructive hover:text-destructive"
        onClick={() => setAsking(true)}
      >
        Delete project
      </Button>
      <Sheet
        open={asking}
        onOpenChange={setAsking}
        title={`Delete “${name}”?`}
        description="Its instructions are erased. Its conversations stay, and so do the files in your workspace."
        className="grid grid-cols-2 gap-2"
      >
        <Button variant="secondary" onClick={() => setAsking(false)}>
          Keep
        </Button>
        <Button
          variant="destructive"
          pending={pending}
          onClick={() =>
            run(deleteProjectAction({ id }), () => {
              router.replace("/projects");
              router.refresh();
            })
          }
        >
          Delete
        </Button>
      </Sheet>
    </>
  );
}
