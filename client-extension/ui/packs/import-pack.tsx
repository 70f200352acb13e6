import { useState } from 'preact/hooks';
import { routes } from '../../../shared/contract/routes';
import { isCancellation } from '../../../shared/errors/cancellation';
import { errorMessage } from '../../../shared/errors/error-message';
import { tooManyBytes } from '../../../shared/errors/limit-refusals';
import { LIMITS } from '../../../shared/errors/limits';
import { msg } from '../../../shared/errors/message';
import type { Campaign, World } from '../../../shared/lore/world';
import type { App } from '../../app';
import { installedCharacters } from '../../host/chat/characters';
import { chatOwner, isNewChat, openChatId } from '../../host/chat/chat';
import { openNewChat } from '../../host/chat/open-chat';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { unusedName } from '../../library/taken-names';
import { Button } from '../controls/button';
import { SelectField } from '../controls/fields';
import { openDialog } from '../dialogs/dialog';
import { ErrorNotice } from '../display/notice';
import { useTask } from '../hooks/use-task';
import { withJobDialog } from '../jobs/job-dialog';

async function upload({ backend, library }: App, file: File): Promise<World> {
  if (file.size > LIMITS.fileBytes) throw tooManyBytes(msg`The pack`);
  const request = { query: { filename: file.name, uniqueNames: true }, body: file };
  const world = await withJobDialog(backend, { title: t`Importing ${file.name}`, uploads: true }, (job) =>
    backend.call(routes.importPack, request, job),
  );
  await library.ready();
  return world;
}

/** Makes a new world of a pack and offers to play it. Resolves, with that world if there is one, once the user has answered. */
export async function importPack(app: App, file: File): Promise<World | undefined> {
  try {
    const world = await upload(app, file);
    const content = (close: () => void) => <StartPlaying app={app} world={world} close={close} />;
    await openDialog({ title: t`${world.name} is ready`, size: 'small', content }).closed;
    return world;
  } catch (error) {
    if (isCancellation(error)) notify('info', errorMessage(error));
    else await showFailure(file, errorMessage(error));
    return undefined;
  }
}

function showFailure(file: File, error: string): Promise<void> {
  const content = (close: () => void) => (
    <div class="rf-stack">
      <ErrorNotice error={error} />
      <div class="rf-actions">
        <Button autofocus onClick={close}>{t`OK`}</Button>
      </div>
    </div>
  );
  return openDialog({ title: t`Could not import ${file.name}`, size: 'small', content }).closed;
}

/** The world's campaign. After a failed start it has one already. */
async function campaignIn({ backend, library }: App, world: World): Promise<Campaign> {
  const campaigns = library.campaigns.peek();
  const body = { worldId: world.id, name: unusedName(world.name, campaigns) };
  return campaigns.find(({ worldId }) => worldId === world.id) ?? backend.call(routes.createCampaign, { body });
}

/** It names and counts nothing that is in the pack, since even the number of fragments would give hidden ones away. */
function StartPlaying({ app, world, close }: { app: App; world: World; close(): void }) {
  const task = useTask();
  // Read once, so that the dialog does not change while the chat does.
  const [chat] = useState(() => ({ owner: openChatId() === undefined ? undefined : chatOwner(), isNew: isNewChat() }));
  const characters = installedCharacters().map(({ avatar, name }) => ({ value: avatar, label: name }));
  const [avatar, setAvatar] = useState(chat.owner ? undefined : characters[0]?.value);
  const play = (where: 'here' | 'new-chat') =>
    task.run(async () => {
      if (where === 'new-chat') await openNewChat(avatar);
      await app.library.bindWhenResolved(() => campaignIn(app, world));
      close();
      app.windowLocation.value = undefined;
      app.sideLocation.value = { tab: 'fragments' };
    });
  const canPlay = chat.owner !== undefined || avatar !== undefined;
  return (
    <div class="rf-stack">
      <p>{t`Its lore joins the story as you play, and its fragments are sealed until you decipher them.`}</p>
      {world.lorebooks.length > 0 && (
        <p class="rf-hint">{t`Its books are in your library now. Reading them there may give the story away.`}</p>
      )}
      {chat.owner && (
        <p class="rf-hint">
          {chat.isNew
            ? t`You play in this chat with ${chat.owner.name}.`
            : t`You play in a new chat with ${chat.owner.name}.`}
        </p>
      )}
      {avatar !== undefined && (
        <SelectField label={t`Play with`} value={avatar} options={characters} onChange={setAvatar} />
      )}
      {!canPlay && (
        <p class="rf-hint">{t`Add a character to SillyTavern, and then start a campaign in this universe.`}</p>
      )}
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <Button onClick={close}>{t`Not now`}</Button>
        {chat.owner && !chat.isNew && !app.library.campaign.value && (
          <Button disabled={task.busy} onClick={() => play('here')}>{t`Use this chat`}</Button>
        )}
        {canPlay && (
          <Button autofocus variant="primary" icon="fa-play" busy={task.busy} onClick={() => play('new-chat')}>
            {t`Start playing`}
          </Button>
        )}
      </div>
    </div>
  );
}
