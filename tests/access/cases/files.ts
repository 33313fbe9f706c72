import { own, theirs, upload } from "../calls";

export function filesCases(first) {
  const [mine, kept, binned] = [{ path: "mine.txt" }, { path: "kept.txt" }, { id: first.binned }];
  const answer = { id: first.conversation, answerId: first.answer };
  const moved = { from: kept.path, to: "taken.txt" };

  return {
    "POST /api/files/write": own({ input: { ...mine, content: "mine" } }),
    "GET /api/files": own(),
    "GET /api/files/read": [own({ query: mine }), theirs({ query: kept })],
    "GET /api/files/download": [own({ query: mine }), theirs({ query: kept })],
    "GET /api/files/search": own({ query: { q: "e" } }),
    "GET /api/files/usage": own(),
    "POST /api/files/upload": own({ form: upload("sent.txt", "mine") }),
    "POST /api/uploads": { input: { size: 4 }, outcome: 409 },
    "POST /api/files/upload-manifest": own({
      input: { files: [{ name: "a", size: 4, sha256: "0".repeat(64) }] },
    }),
    "POST /api/files/folder": own({ input: { path: "folder" } }),
    "POST /api/files/move": [own({ input: { from: "folder", to: "moved" } }), theirs({ input: moved })],
    "POST /api/files/zip": [own({ input: mine }), theirs({ input: kept })],
    "POST /api/files/unzip": [own({ input: { path: "mine.txt.zip" } }), theirs({ input: kept })],
    "POST /api/files/delete": [own({ input: { path: "moved" } }), theirs({ input: kept })],
    "GET /api/files/bin": own(),
    "POST /api/files/bin/[id]/restore": theirs({ params: binned }),
    "DELETE /api/files/bin/[id]": theirs({ params: binned }),
    "DELETE /api/files/bin": own(),
    "action newFileAction": own({ input: { path: "new.txt" } }),
    "action newFolderAction": own({ input: { path: "new" } }),
    "action moveFileAction": theirs({ input: moved }),
    "action deleteFileAction": theirs({ input: kept }),
    "action zipFileAction": theirs({ input: kept }),
    "action unzipFileAction": theirs({ input: kept }),
    "action restoreFileAction": theirs({ input: binned }),
    "action emptyBinAction": [theirs({ input: binned }), own({ input: {} })],
    "GET /api/chat/[id]/changes/[answerId]": theirs({ params: answer }),
    "POST /api/chat/[id]/changes/[answerId]/undo": theirs({ params: answer }),
    "action undoAnswerAction": theirs({ input: answer }),
    "page /files": [own(), own({ query: kept })],
    "page /files/bin": own(),
  };
}
