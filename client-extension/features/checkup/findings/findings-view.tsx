import { sortBy } from 'lodash-es';
import { useState } from 'preact/hooks';
import { worldInfoNames } from '../../../host/lore/files/world-info-files';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { type Option, SelectField } from '../../../ui/controls/fields';
import { EmptyState } from '../../../ui/display/empty-state';
import { ErrorNotice } from '../../../ui/display/notice';
import { ProgressBar } from '../../../ui/display/progress-bar';
import { useLoaded } from '../../../ui/hooks/use-loaded';
import { useTask } from '../../../ui/hooks/use-task';
import type { Checkup } from './checkup';
import type { CheckupCache } from './checkup-cache';
import { ReportView } from './report-view';

/** The library's books and SillyTavern's own, those of the open chat first. */
async function bookOptions(checkups: CheckupCache): Promise<Option<Checkup>[]> {
  const { library, generation } = checkups.app;
  const [names, active] = await Promise.all([worldInfoNames(), generation.activeBooks()]);
  const activeIds = new Set(active.map(({ book }) => book.label.id));
  const stored = library.books.peek().filter(({ link }) => link === null);
  const books = [
    ...stored.map((book) => ({ id: book.uuid, name: book.name, value: checkups.of(book) })),
    ...names.map((name) => ({ id: name, name: t`${name} (World Info)`, value: checkups.ofNative(name) })),
  ];
  return sortBy(books, ({ id }) => !activeIds.has(id)).map(({ id, name, value }) => ({
    value,
    label: activeIds.has(id) ? t`${name} · in this chat` : name,
  }));
}

export function FindingsView({ checkups }: { readonly checkups: CheckupCache }) {
  const { library, windowLocation } = checkups.app;
  const books = library.books.value;
  const { value: options, error } = useLoaded(() => bookOptions(checkups), [books.map(({ name }) => name).join()]);
  const [wanted, setWanted] = useState(() => {
    const sent = [...books, ...library.nativeBooks.peek()].find(({ uuid }) => uuid === windowLocation.peek()?.book);
    return sent ? checkups.of(sent) : checkups.chosen;
  });
  const task = useTask();

  if (!options) return error ? <ErrorNotice error={error} /> : <ProgressBar label={t`Loading the books`} />;
  const checkup = (options.find(({ value }) => value === wanted) ?? options[0])?.value;
  if (!checkup) {
    const hint = t`Make or import a book, here or in SillyTavern's World Info, and come back.`;
    return <EmptyState icon="fa-stethoscope" title={t`There is no book to check`} hint={hint} />;
  }
  if (checkup === wanted) checkups.chosen = checkup;
  return (
    <div class="rf-stack">
      <div class="rf-checkup-bar">
        <SelectField label={t`Book`} value={checkup} options={options} onChange={setWanted} />
        <Button icon="fa-rotate" busy={task.busy} onClick={() => task.run(() => checkup.checkAgain())}>
          {t`Check again`}
        </Button>
      </div>
      <ReportView app={checkups.app} checkup={checkup} />
    </div>
  );
}
