import { useEffect, useState } from 'preact/hooks';
import { t } from '../../host/translate';
import { Button, IconButton } from '../../ui/controls/button';
import { TextField } from '../../ui/controls/fields';
import { pickFiles } from '../../ui/dialogs/files';
import { EmptyState } from '../../ui/display/empty-state';
import { ErrorNotice, Notice } from '../../ui/display/notice';
import { useDebouncedText } from '../../ui/hooks/use-debounced';
import { useLoaded } from '../../ui/hooks/use-loaded';
import type { Archive } from './archive';
import { QuotedPassage } from './citation';
import { embeds, upkeepOf } from './embedding-upkeep';
import { folded } from './folded';
import { FragmentCard } from './fragment-card';
import { openManageDialog } from './manage-dialog';
import { wantedFragment } from './panel-place';
import { searchArchive } from './search';
import { gameMasterControls } from './settings';
import { openNoteDialog } from './upload/note-dialog';
import { UploadList } from './upload/upload-list';
import { addFiles } from './upload/uploads';

export function FragmentsTab({ archive }: { archive: Archive }) {
  const [typed, setTyped] = useState('');
  const query = useDebouncedText(typed.trim());
  const fragments = archive.fragments.value;
  const wanted = wantedFragment.value;
  const newestFirst = fragments?.filter(({ title }) => folded(title).includes(folded(typed))).reverse();

  useEffect(() => {
    if (wanted !== undefined) setTyped('');
  }, [wanted]);

  const adders = (
    <>
      <Button icon="fa-file-arrow-up" onClick={async () => addFiles(archive, await pickFiles({ multiple: true }))}>
        {t`Add files`}
      </Button>
      <Button icon="fa-feather" onClick={() => openNoteDialog(archive)}>{t`Write a note`}</Button>
    </>
  );
  return (
    <div class="rf-archive-scroll">
      <Troubles archive={archive} />
      {Boolean(fragments?.length) && (
        <>
          <div class="rf-archive-adders">{adders}</div>
          <TextField
            hideLabel
            type="search"
            label={t`Search titles and deciphered text`}
            placeholder={t`Search titles and deciphered text`}
            value={typed}
            onChange={setTyped}
          />
        </>
      )}
      <UploadList archive={archive} />
      {fragments?.length === 0 && (
        <EmptyState
          icon="fa-scroll"
          title={t`Nothing to decipher yet`}
          hint={t`Drop a document, an image or a recording here. It arrives sealed, and each turn opens a little more.`}
        >
          {adders}
        </EmptyState>
      )}
      {newestFirst?.map((fragment) => (
        <FragmentCard key={fragment.id} archive={archive} fragment={fragment}>
          {gameMasterControls().value && (
            <IconButton
              icon="fa-sliders"
              label={t`Manage ${fragment.title}`}
              onClick={() => openManageDialog(archive, fragment.id)}
            />
          )}
        </FragmentCard>
      ))}
      {typed.trim() && query && <SearchResults key={archive.sealings.value} archive={archive} query={query} />}
    </div>
  );
}

function Troubles({ archive }: { archive: Archive }) {
  const upkeep = upkeepOf(archive);
  return (
    <>
      <ErrorNotice error={archive.loadError.value} onRetry={() => archive.refresh()} />
      {upkeep.failure.value && embeds() && (
        <Notice tone="warning" actions={<Button onClick={() => upkeep.catchUp()}>{t`Try again`}</Button>}>
          {`${upkeep.failure.value} ${t`No turn was lost, and search by words still works.`}`}
        </Notice>
      )}
    </>
  );
}

function SearchResults({ archive, query }: { archive: Archive; query: string }) {
  const { value: passages, error } = useLoaded(
    (signal) => searchArchive(archive, query, 'search', signal),
    [query, archive.openText.value],
  );
  return (
    <section class="rf-stack" aria-label={t`Passages found`}>
      <ErrorNotice error={error} />
      <p class="rf-hint" role="status">
        {passages?.length === 0 && t`No deciphered passage fits. Try other words, or decipher more.`}
        {Boolean(passages?.length) && t`Deciphered passages, best first`}
      </p>
      {passages?.map((passage) => (
        <QuotedPassage key={passage.chunkId} archive={archive} passage={passage} />
      ))}
    </section>
  );
}
