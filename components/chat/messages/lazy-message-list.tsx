import dynamic from "next/dynamic";
import { type ComponentProps, useState } from "react";
import { Loading } from "@/components/shell/loading";
import type { MessageList } from "./message-list";

const RETRY_MS = 1000;

let loaded: typeof MessageList | undefined;

const isServerUp = () =>
  fetch("/api/health").then(
    ({ ok }) => ok,
    () => false,
  );

export async function loadMessageList(): Promise<typeof MessageList> {
  loaded = (await import("./message-list")).MessageList;
  return loaded;
}

/** A lost connection would otherwise replace the chat with the error page. */
async function loadOnceServerIsUp(): Promise<typeof MessageList> {
  while (!(await isServerUp())) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  return loadMessageList();
}

const OnItsWay = dynamic(
  () => import("./message-list").then((module) => module.MessageList, loadOnceServerIsUp),
  { loading: () => <Loading /> },
);

/** A new chat can be typed in without it. Once loaded it does not suspend, which React would draw out to 300 ms. */
export function LazyMessageList(props: ComponentProps<typeof MessageList>) {
  const [List] = useState(() => loaded ?? OnItsWay);
  return <List {...props} />;
}
