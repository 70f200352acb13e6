import { countBy } from 'lodash-es';
import { useState } from 'preact/hooks';
import { routes } from '../../../../shared/contract/routes';
import type { BookSummary } from '../../../../shared/lore/book';
import type { App } from '../../../app';
import { installedCharacters } from '../../../host/chat/characters';
import { chatOwner } from '../../../host/chat/chat';
import { storedFileName } from '../../../host/lore/files/native-files';
import { worldInfoNames } from '../../../host/lore/files/world-info-files';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { SelectField, TextField } from '../../../ui/controls/fields';
import { ErrorNotice } from '../../../ui/display/notice';
import { useLoaded } from '../../../ui/hooks/use-loaded';
import { useTask } from '../../../ui/hooks/use-task';
import type { Place } from './destinations';

/** The name of a World Info file, or of the character whose card it is. */
export const placeName = ({ kind, name }: Place): string =>
  kind === 'file' ? name : (installedCharacters().find(({ avatar }) => avatar === name)?.name ?? name);

/** The places that the book was saved to, and that still exist. */
async function earlierPlaces({ backend }: App, uuid: string): Promise<Place[]> {
  const existing = { file: await worldInfoNames(), card: installedCharacters().map(({ avatar }) => avatar) };
  return (await backend.call(routes.listSavedCopies, { params: { uuid } }))
    .filter(({ kind, name, checksums }) => checksums.length > 0 && existing[kind].includes(name))
    .map(({ kind, name }) => ({ kind, name }));
}

/** Two characters may share a name, and then their files tell them apart. */
function characterOptions() {
  const characters = installedCharacters();
  const namesakes = countBy(characters, 'name');
  return characters.map(({ avatar, name }) => ({
    value: avatar,
    label: namesakes[name] === 1 ? name : `${name} (${avatar})`,
  }));
}

export function ChoosePlace({ app, book, choose }: { app: App; book: BookSummary; choose(place: Place): void }) {
  const earlier = useLoaded(() => earlierPlaces(app, book.uuid), [book.uuid]);
  const options = characterOptions();
  const [fileName, setFileName] = useState(book.name);
  const [avatar, setAvatar] = useState(
    (options.find(({ value }) => `character:${value}` === chatOwner()?.key) ?? options[0])?.value,
  );
  const task = useTask();
  const chooseFile = async () => {
    await app.library.native();
    choose({ kind: 'file', name: await storedFileName(fileName.trim()) });
  };
  return (
    <div class="rf-stack">
      <p class="rf-muted">{t`For people who do not have RoleForge. You see what would change before anything is saved.`}</p>
      {earlier.value?.map((place) => (
        <Button key={place.kind + place.name} variant="primary" icon="fa-rotate" onClick={() => choose(place)}>
          <span class="rf-truncate">
            {place.kind === 'file'
              ? t`Update the World Info file “${place.name}”`
              : t`Update the card of ${placeName(place)}`}
          </span>
        </Button>
      ))}
      <div class="rf-save-place">
        <TextField label={t`Name of the World Info file`} value={fileName} onChange={setFileName} />
        <Button
          icon="fa-book-atlas"
          busy={task.busy}
          disabled={fileName.trim() === ''}
          onClick={() => task.run(chooseFile)}
        >{t`To a file`}</Button>
      </div>
      {avatar !== undefined && (
        <div class="rf-save-place">
          <SelectField label={t`Character card`} value={avatar} options={options} onChange={setAvatar} />
          <Button icon="fa-address-card" onClick={() => choose({ kind: 'card', name: avatar })}>{t`To a card`}</Button>
        </div>
      )}
      <ErrorNotice error={task.error ?? earlier.error} />
    </div>
  );
}
