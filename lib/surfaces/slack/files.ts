import { SurfaceFault } from "@/engine/surfaces/fault";
import type { Bot, BotSetup } from "../bot";
import { downloadOwn, fetchOwn, TRANSFER_MS } from "../wire/own-hosts";
import { type AskSlack, slackHosts } from "./api";

export function slackFiles(ask: AskSlack, setup: BotSetup): Pick<Bot, "sendFile" | "download"> {
  const hosts = slackHosts(setup);
  return {
    /** The SDK's own `filesUploadV2` would send the token to whatever address it is given. */
    async sendFile({ chat, thread }, { name, bytes }) {
      if (bytes.length === 0) throw new SurfaceFault("refused", "Slack takes no empty file.");
      const { upload_url, file_id = "" } = await ask((web) =>
        web.files.getUploadURLExternal({ filename: name, length: bytes.length }),
      );
      const sent = await fetchOwn(
        hosts,
        upload_url,
        { method: "POST", body: new Uint8Array(bytes) },
        TRANSFER_MS,
      );
      await sent.text().catch(() => {});
      const destination = thread ? { channel_id: chat, thread_ts: thread } : { channel_id: chat };
      await ask((web) =>
        web.files.completeUploadExternal({ files: [{ id: file_id, title: name }], ...destination }),
      );
    },
    /** By its id, because an event in a shared channel comes without the file's address. */
    async download({ ref }) {
      const { file } = await ask((web) => web.files.info({ file: ref }));
      if (file?.is_external)
        throw new SurfaceFault(
          "refused",
          "That file is only a link to another service. Upload the file itself.",
        );
      return downloadOwn(hosts, file?.url_private_download ?? file?.url_private, {
        authorization: `Bearer ${setup.values.botToken}`,
      });
    },
  };
}
