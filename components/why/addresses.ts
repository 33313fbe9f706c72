interface AnswerPlace {
  conversationId: string;
  answerId: string;
}

export const whyPage = ({ conversationId, answerId }: AnswerPlace) => `/c/${conversationId}/why/${answerId}`;

export const replayPage = (replay: AnswerPlace & { id: string }) => `${whyPage(replay)}/replays/${replay.id}`;

export const bundleRoute = ({ conversationId, answerId }: AnswerPlace) =>
  `/api/chat/${conversationId}/why/${answerId}/bundle`;
