import { hello, message, own, theirs, upload } from "../calls";

export function chatCases(first) {
  const chat = { id: first.conversation };
  const project = { id: first.project };
  const file = message({ type: "file", url: `/api/attachments/${first.attachment}` });

  return {
    ...Object.fromEntries(
      ["GET", "POST", "PUT", "PATCH", "DELETE"].flatMap((method) =>
        ["api", "v1"].map((root) => [
          `${method} /${root}/[...unknown]`,
          theirs({ params: { unknown: "nothing-here" } }),
        ]),
      ),
    ),
    "GET /api/chat": [own(), theirs({ query: { projectId: first.project } })],
    "POST /api/chat": [
      theirs({ input: { ...chat, message: hello() } }),
      theirs({
        input: { ...chat, trigger: "regenerate-message", messageId: first.message, requestId: "mine" },
      }),
      theirs({ input: { id: "editing-theirs", message: hello(), messageId: first.message } }),
      theirs({ input: { id: "in-their-project", message: hello(), projectId: first.project } }),
      theirs({ input: { id: "with-their-file", message: file } }),
      own({ input: { id: "with-their-message-id", message: { ...hello(), id: first.message } } }),
    ],
    "GET /api/chat/[id]": [
      theirs({ params: chat }),
      theirs({ params: chat, query: { before: first.message } }),
    ],
    "PATCH /api/chat/[id]": theirs({ params: chat, input: { title: "Mine" } }),
    "DELETE /api/chat/[id]": theirs({ params: chat }),
    "POST /api/chat/[id]/stop": theirs({ params: chat }),
    "DELETE /api/chat/[id]/waiting": theirs({ params: chat }),
    "GET /api/chat/[id]/stream": theirs({ params: chat }),
    "POST /api/chat/[id]/branch": theirs({ params: chat, input: { messageId: first.message } }),
    "GET /api/chat/[id]/summary": theirs({ params: chat }),
    "action readSummaryAction": theirs({ input: chat }),
    "GET /api/chat/[id]/pins": theirs({ params: chat }),
    "POST /api/chat/[id]/pins": theirs({ params: chat, input: { text: "Mine" } }),
    "DELETE /api/chat/[id]/pins/[pinId]": theirs({ params: { ...chat, pinId: first.pin } }),
    "action listConversationsAction": own({ input: {} }),
    "action readConversationAction": theirs({ input: chat }),
    "action renameConversationAction": theirs({ input: { ...chat, title: "Mine" } }),
    "action deleteConversationAction": theirs({ input: chat }),
    "action takeBackAction": theirs({ input: chat }),
    "action stopTurnAction": theirs({ input: chat }),
    "action switchBranchAction": theirs({ input: { ...chat, messageId: first.message } }),
    "action addPinAction": theirs({ input: { ...chat, source: { text: "Mine" } } }),
    "action removePinAction": theirs({ input: { ...chat, pinId: first.pin } }),
    "page /": [own(), theirs({ query: { project: first.project } })],
    "page /c/[id]": theirs({ params: chat }),

    "GET /api/projects": own(),
    "POST /api/projects": own({ input: { name: "Mine" } }),
    "GET /api/projects/[id]": theirs({ params: project }),
    "PATCH /api/projects/[id]": theirs({ params: project, input: { name: "Mine" } }),
    "DELETE /api/projects/[id]": theirs({ params: project }),
    "POST /api/projects/[id]/files": theirs({
      params: project,
      input: { attachmentIds: [first.attachment] },
    }),
    "DELETE /api/projects/[id]/files/[fileId]": theirs({ params: { ...project, fileId: first.attachment } }),
    "PUT /api/chat/[id]/project": [
      theirs({ params: chat, input: { projectId: null } }),
      theirs({ params: { id: "with-their-message-id" }, input: { projectId: first.project } }),
    ],
    "action createProjectAction": own({ input: { name: "Mine" } }),
    "action updateProjectAction": theirs({ input: { ...project, name: "Mine" } }),
    "action deleteProjectAction": theirs({ input: project }),
    "action addProjectFilesAction": theirs({ input: { ...project, attachmentIds: [first.attachment] } }),
    "action removeProjectFileAction": theirs({ input: { ...project, fileId: first.attachment } }),
    "action moveConversationAction": theirs({ input: { ...chat, projectId: null } }),
    "page /projects": own(),
    "page /projects/[id]": theirs({ params: project }),

    "POST /api/attachments": own({ form: upload("mine.txt", "mine") }),
    "GET /api/attachments/[id]": theirs({ params: { id: first.attachment } }),
  };
}
