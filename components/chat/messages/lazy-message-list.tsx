import dynamic from "next/dynamic";
import { type ComponentProps, useState } from "react";
import { Loading } from "@/components/shell/loading";
import type { MessageList } from "./message-list";

let loaded: typeof MessageList | undefined;

export async function loadMessageList(): Promise<void> {
  loaded = (await import("./message-list")).MessageList;
}

const OnItsWay = dynamic(async () => (await import("./message-list")).MessageList, {
  loading: () => <Loading />,
});

/** A new chat can be typed in without it. Once loaded it does not suspend, which React would draw out to 300 ms. */
export function LazyMessageList(props: ComponentProps<typeof MessageList>) {
  const [List] = useState(() => loaded ?? OnItsWay);
  return <List {...props} />;
}
