export const messagePage = (conversationId: string, messageId: string | null) =>
  `/c/${conversationId}${messageId ? `?m=${encodeURIComponent(messageId)}` : ""}`;
