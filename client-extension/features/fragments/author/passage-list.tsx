import { useEffect, useRef, useState } from 'preact/hooks';
import type { AuthorsPage } from '../../../../shared/contract/subjects/author-routes';
import { translatedList } from '../../../../shared/errors/message';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { TextField } from '../../../ui/controls/fields';
import { NumberField } from '../../../ui/controls/number-field';
import { ErrorNotice, Notice } from '../../../ui/display/notice';
import { ProgressBar } from '../../../ui/display/progress-bar';
import { UndoNotice } from '../../../ui/display/undo-notice';
import { useDebouncedText } from '../../../ui/hooks/use-debounced';
import { useQuery } from '../../../ui/hooks/use-query';
import type { FragmentStore } from '../fragment-store';
import { passagesLabel } from '../labels';
import { PageButtons } from '../reader/page-buttons';
import { OriginalNotice } from './original-notice';
import { PassageCard } from './passage-card';
import { passageDraft, passageDrafts } from './passage-drafts';
import { openPassageEditor } from './passage-editor';
import type { PassageEdits } from './passage-edits';

const PAGE_SIZE = 20;

/** One fragment's passages, sealed or not. Only a page of them is fetched and drawn, however long it is. */
export function PassageList({ store, edits }: { store: FragmentStore; edits: PassageEdits }) {
  const [typed, setTyped] = useState('');
  const debounced = useDebouncedText(typed.trim());
  const find = typed === '' ? '' : debounced;
  const [pageNumber, setPageNumber] = useState(1);
  const [target, setTarget] = useState<number>();
  const offset = (pageNumber - 1) * PAGE_SIZE;
  // One more than is shown, so that the last can be merged with it.
  const { value, error } = useQuery(
    store.app.backend,
    edits.query(store.scope, { find, offset, limit: PAGE_SIZE + 1 }),
  );
  const list = useRef<HTMLOListElement>(null);
  const pages = Math.max(1, Math.ceil((value?.matches ?? 0) / PAGE_SIZE));

  useEffect(() => {
    if (value && pageNumber > pages) setPageNumber(pages);
  }, [value]);
  useEffect(() => {
    if (target === undefined || value?.find !== find) return;
    const card = list.current?.querySelector<HTMLElement>(find === '' ? `[data-index="${target}"]` : 'li');
    card?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: 'start' });
    if (card) setTarget(undefined);
  }, [value, target]);

  const search = (text: string) => {
    setTyped(text);
    setPageNumber(1);
  };
  const turnTo = (number: number) => {
    setPageNumber(number);
    setTarget((number - 1) * PAGE_SIZE);
  };
  const showInPlace = (index: number) => {
    setTyped('');
    setPageNumber(Math.floor(index / PAGE_SIZE) + 1);
    setTarget(index);
  };

  if (!value) return error ? <ErrorNotice error={error} /> : <ProgressBar label={t`Loading the passages`} />;
  const isSearch = value.find !== '';
  return (
    <div class="rf-stack">
      <UnsavedDrafts edits={edits} page={value} />
      <OriginalNotice store={store} fragment={value.fragment} />
      <div class="rf-author-tools">
        <TextField
          type="search"
          label={t`Find in the text`}
          hint={isSearch ? t`Found in ${passagesLabel(value.matches)}` : passagesLabel(value.matches)}
          maxLength={200}
          value={typed}
          onChange={search}
        />
        {pages > 1 && (
          <NumberField
            label={t`Page`}
            hint={t`From 1 to ${pages}`}
            min={1}
            max={pages}
            value={pageNumber}
            onChange={(number: number) => setPageNumber(number)}
          />
        )}
      </div>
      <ErrorNotice error={error} />
      <ol ref={list} class="rf-author-passages rf-stack">
        {value.passages.slice(0, PAGE_SIZE).map((passage, at) => (
          <PassageCard
            key={passage.index}
            edits={edits}
            page={value}
            passage={passage}
            next={isSearch ? undefined : value.passages[at + 1]}
            onShowInPlace={isSearch ? () => showInPlace(passage.index) : undefined}
          />
        ))}
      </ol>
      <PageButtons page={pageNumber} pages={pages} onChange={turnTo} />
      <LastEdit edits={edits} />
    </div>
  );
}

/** Every draft of the fragment, since its passage may be on another page, or gone. */
function UnsavedDrafts({ edits, page: { progress } }: { edits: PassageEdits; page: AuthorsPage }) {
  return (
    <>
      {passageDrafts(edits.fragmentId).map(({ base: passage }) => {
        const discard = () => {
          passageDraft(edits.fragmentId, passage).value = undefined;
        };
        const actions = (
          <>
            <Button onClick={() => openPassageEditor({ edits, passage, progress })}>{t`Go on typing`}</Button>
            <Button onClick={discard}>{t`Discard`}</Button>
          </>
        );
        return (
          <Notice key={passage.text} actions={actions}>
            {t`What you typed for passage ${passage.index + 1} is not saved yet.`}
          </Notice>
        );
      })}
    </>
  );
}

function LastEdit({ edits }: { edits: PassageEdits }) {
  const done = edits.done.value;
  const last = done.at(-1);
  if (!last) return null;
  const locks = t`The new percentage has locked or unlocked: ${translatedList(last.lockChanged)}.`;
  const label = last.lockChanged.length > 0 ? `${last.label} ${locks}` : last.label;
  return (
    <div class="rf-author-undo">
      <UndoNotice done={{ label, undo: () => edits.undo() }} onUndone={() => {}} />
    </div>
  );
}
