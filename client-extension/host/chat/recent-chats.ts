import { postToHost } from '../requests';

/** `roleforge` in the metadata of each of the account's latest chats. The server reads each of those files whole. */
export async function recentChatMetadata(count: number): Promise<Record<string, unknown>[]> {
  const response = await postToHost('/api/chats/recent', { max: count, metadata: true });
  if (!response.ok) throw new Error(`SillyTavern did not list the recent chats (HTTP ${response.status}).`);
  const chats: { chat_metadata?: { roleforge?: Record<string, unknown> } }[] = await response.json();
  return chats.map((chat) => chat.chat_metadata?.roleforge ?? {});
}
