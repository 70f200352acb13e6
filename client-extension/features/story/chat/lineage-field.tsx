import { storyRoutes } from '../../../../shared/contract/story-routes';
import type { StoryChat } from '../../../../shared/story/story';
import { saveChat } from '../../../host/chat/chat';
import { t } from '../../../host/translate';
import { SelectField } from '../../../ui/controls/fields';
import { useLoaded } from '../../../ui/hooks/use-loaded';
import { useTask } from '../../../ui/hooks/use-task';
import type { StoryProps } from '../story-props';

/** Stands for the present choice, which is a chat as it once was and so need not be among those to choose from. */
const AS_IT_IS = Symbol();

export function LineageField({ tracker, open }: StoryProps) {
  const { backend } = tracker.app;
  const { continuesFrom, branchOf } = open.loaded.value.lineage;
  const params = { id: open.campaign.id, chatId: open.chatId };
  const chats = useLoaded((signal) => backend.call(storyRoutes.listStoryChats, { params }, { signal }), [open]);
  const task = useTask();

  const isPresent = ({ id, messageCount }: StoryChat) =>
    id === continuesFrom?.id && messageCount === continuesFrom.messageCount;
  const others = (chats.value ?? []).filter((chat) => chat.id !== open.chatId && !isPresent(chat));
  const label = ({ name, messageCount }: StoryChat) => t`${name}, after ${messageCount} messages`;
  const choose = async (from: string | null) => {
    // The chat's id may not have been saved yet, and the choice is stored under it.
    await saveChat();
    await backend.call(storyRoutes.continueChat, { params, body: { from } });
    await tracker.refresh();
  };

  if (!continuesFrom && others.length === 0) return null;
  return (
    <SelectField<string | null | typeof AS_IT_IS>
      label={t`This chat continues from`}
      hint={
        branchOf === null
          ? t`It inherits the scenes and changes up to there.`
          : t`It is a branch of “${branchOf}”, and also has the scenes and changes of the messages that they share.`
      }
      error={task.error ?? chats.error}
      options={[
        { value: null, label: t`No earlier chat` },
        ...(continuesFrom ? [{ value: AS_IT_IS, label: label(continuesFrom) } as const] : []),
        ...others.map((chat) => ({ value: chat.id, label: label(chat) })),
      ]}
      value={continuesFrom ? AS_IT_IS : null}
      onChange={(from) => from !== AS_IT_IS && task.run(() => choose(from))}
    />
  );
}
