"use client";

import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useState } from "react";
import { UNREACHABLE } from "@/components/browser/failure";
import { isReachable } from "@/components/browser/is-reachable";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { toast } from "@/components/ui/toast";
import { LOG_STREAMS, type LogStream } from "@/engine/logs/log-entry";
import { STREAM_WORDS } from "./streams";

const SEARCH_AFTER_MS = 300;

export interface LogFilter {
  stream: LogStream;
  subsystem?: string;
  q?: string;
}

/** The filter lives in the address, so that a search can be reloaded and shared. */
export function LogFilters({ filter, subsystems }: { filter: LogFilter; subsystems: string[] }) {
  const router = useRouter();
  const [typed, setTyped] = useState(filter.q ?? "");
  async function show(change: Partial<Record<keyof LogFilter, string>>) {
    const fields = Object.entries({ ...filter, q: typed.trim(), ...change }).filter(([, value]) => value);
    if (!(await isReachable())) return void toast.error(UNREACHABLE.message);
    router.replace(`?${new URLSearchParams(fields)}`, { scroll: false });
  }
  const search = useEffectEvent((q: string) => q !== (filter.q ?? "") && show({ q }));
  useEffect(() => {
    const timer = setTimeout(() => search(typed.trim()), SEARCH_AFTER_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <search className="grid grid-cols-[5fr_3fr] gap-2">
      <Input
        type="search"
        aria-label="Search the log"
        placeholder="Search"
        maxLength={200}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        className="col-span-2"
      />
      <Select
        aria-label="Stream"
        className="min-w-0"
        value={filter.stream}
        onChange={({ target }) => show({ stream: target.value, subsystem: "" })}
      >
        {LOG_STREAMS.map((stream) => (
          <option key={stream} value={stream}>
            {STREAM_WORDS[stream].label}
          </option>
        ))}
      </Select>
      <Select
        aria-label="Source"
        className="min-w-0"
        value={filter.subsystem ?? ""}
        onChange={({ target }) => show({ subsystem: target.value })}
      >
        <option value="">All parts</option>
        {[...new Set([...subsystems, filter.subsystem ?? []].flat())].map((name) => (
          <option key={name}>{name}</option>
        ))}
      </Select>
    </search>
  );
}
