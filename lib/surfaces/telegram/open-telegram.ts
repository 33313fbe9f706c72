import { SurfaceFault } from "@/engine/surfaces/fault";
import type { Bot, BotSetup } from "../bot";
import { downloadOwn } from "../wire/own-hosts";
import { rootOf, telegramApi } from "./api";
import { telegramHearing } from "./listen";
import { describeRoom } from "./rooms";
import { telegramSpeech } from "./speak";

export function openTelegram(setup: BotSetup): Bot {
  const ask = telegramApi(setup);
  const apiRoot = rootOf(setup);
  return {
    ...telegramHearing(ask, setup),
    ...telegramSpeech(ask),
    describeRoom: (message) => describeRoom(ask, message),
    directChat: async (accountId) => accountId,

    async identify() {
      const me = await ask("getMe", undefined);
      if (!me?.id) throw new SurfaceFault("unusable", "Telegram did not say whose token that is.");
      const id = String(me.id);
      if (!me.username) return { id, name: me.first_name ?? id };
      const chatUrl = `https://t.me/${encodeURIComponent(me.username)}`;
      return { id, name: me.username, chatUrl, inviteUrl: `${chatUrl}?startgroup` };
    },
    async download({ ref }) {
      const path = (await ask("getFile", { file_id: ref }))?.file_path;
      if (!path) throw new SurfaceFault("refused", "Telegram no longer has that file.");
      const address = `${apiRoot}/file/bot${setup.values.token}/${path.split("/").map(encodeURIComponent).join("/")}`;
      return downloadOwn({ app: "Telegram", names: /^api\.telegram\.org$/, apiRoot: setup.apiRoot }, address);
    },
  };
}
