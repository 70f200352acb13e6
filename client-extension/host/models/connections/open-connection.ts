import { context } from '../../context';
import { currentChatCompletion, profileChatCompletion } from './chat-completion';
import type { ModelConnection, Profile } from './connection';
import { horde, koboldAi } from './kobold';
import { novelAi } from './novel-ai';
import { currentTextCompletion, profileTextCompletion } from './text-completion';

interface Host {
  readonly mainApi: string;
  readonly extensionSettings: { connectionManager?: { profiles: Profile[] } };
  readonly CONNECT_API_MAP: Readonly<Record<string, { source?: string; type?: string }>>;
}

const BY_MAIN_API: Readonly<Record<string, () => ModelConnection | Promise<ModelConnection>>> = {
  openai: currentChatCompletion,
  textgenerationwebui: currentTextCompletion,
  novel: novelAi,
  koboldhorde: horde,
};

/**
 * The connection of a profile, or for `''` the one that the user chats through.
 *
 * SillyTavern builds each request's body, but its own senders are not used. `generateRaw` cannot be cancelled, changes
 * the global reply length and emits prompt events. `ConnectionManagerRequestService` shapes the body for the current
 * backend and not the profile's, sends the reply length under two names, and drops an error's status.
 */
export async function openConnection(profileId: string): Promise<ModelConnection> {
  const { mainApi, extensionSettings, CONNECT_API_MAP } = context<Host>();
  if (profileId === '') return (BY_MAIN_API[mainApi] ?? koboldAi)();
  const profile = extensionSettings.connectionManager?.profiles.find(({ id }) => id === profileId) as Profile;
  const { source, type = '' } = CONNECT_API_MAP[profile.api] ?? {};
  return source ? profileChatCompletion(profile, source) : profileTextCompletion(profile, type);
}
