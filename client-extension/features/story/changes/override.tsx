import { useState } from 'preact/hooks';
import type { BookSummary } from '../../../../shared/lore/book';
import { type Entry, entryTitle } from '../../../../shared/lore/entry';
import { type Change, changeText, type Target } from '../../../../shared/story/change';
import { t } from '../../../host/translate';
import { Button, IconButton } from '../../../ui/controls/button';
import { SelectField } from '../../../ui/controls/fields';
import { type AnswerCallbacks, ask, confirm } from '../../../ui/dialogs/ask';
import { ErrorNotice, Notice } from '../../../ui/display/notice';
import { TextDiff } from '../../../ui/display/text-diff';
import { useTask } from '../../../ui/hooks/use-task';
import { SourceQuote } from '../source-quote';
import type { StoryProps } from '../story-props';
import { decide, promote } from './decisions';
import { editChange } from './edit-change';
import { MisfitNotice } from './misfit-notice';

interface OverrideProps extends StoryProps {
  readonly target: Target;
  readonly stored: Entry;
  /** The entry's changes that are in the open chat's story, in story order. */
  readonly changes: readonly Change[];
}

/** Shows a diff of the story's changes to one entry, with buttons to drop them or promote them to canon. */
export function Override({ tracker, open, target, stored, changes }: OverrideProps) {
  const task = useTask();
  const { activeBooks, worlds } = tracker.app.library;
  const worldBooks = worlds.value.find(({ id }) => id === open.campaign.worldId)?.lorebooks ?? [];
  const canonBooks = activeBooks.value.filter(({ uuid }) => worldBooks.includes(uuid));
  const link = activeBooks.value.find(({ uuid }) => uuid === target.book)?.link;
  const isGenerated = changes.some(({ kind }) => kind === 'new');
  const isCanon = worldBooks.includes(target.book) && changes.every(({ source }) => source === null);
  const isHeldByLock = stored.locked && changes.some(({ kind }) => kind === 'amend');
  const title = entryTitle(stored);
  const amended = open.amended(target.book, stored, changes);

  const makeCanon = async () => {
    if (isGenerated && canonBooks.length > 0) {
      const to = await ask<string>(t`Make “${title}” permanent`, (replies) => (
        <CanonBookChoice {...{ canonBooks, ...replies }} />
      ));
      if (to !== undefined) await promote(tracker, changes, to);
      return;
    }
    await confirm({
      title: t`Make “${title}” permanent`,
      message: link
        ? t`The entry is changed in the World Info file “${link}”, for every chat that uses it, and a swipe no longer takes it back. The journal can undo this.`
        : t`The entry itself is changed, for every campaign that uses its book, and a swipe no longer takes it back. The journal can undo this.`,
      action: t`Make permanent`,
      submit: () => promote(tracker, changes),
    });
  };

  return (
    <>
      {isHeldByLock && (
        <Notice>{t`The entry is locked, so these changes do not apply. They will again if you unlock it.`}</Notice>
      )}
      <MisfitNotice {...{ tracker, amended, changes }} />
      <TextDiff bySentence before={stored.content} after={amended.entry.content} />
      <ul class="rf-list">
        {changes.map((change) => (
          <li key={change.id} class="rf-row">
            <div class="rf-grow">
              {(changes.length > 1 || isHeldByLock || amended.misfit) && (
                <p class="rf-truncate">{changeText(change)}</p>
              )}
              <SourceQuote source={change.source} />
            </div>
            {change.kind === 'amend' && (
              <IconButton icon="fa-pen" label={t`Edit this change`} onClick={() => editChange(tracker, change)} />
            )}
          </li>
        ))}
      </ul>
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <Button
          busy={task.busy}
          onClick={() => task.run(() => decide(tracker, changes, 'undo'))}
        >{t`Remove change`}</Button>
        {!isCanon && !isHeldByLock && !amended.misfit && (
          <Button onClick={() => task.run(makeCanon)}>{t`Make permanent`}</Button>
        )}
      </div>
    </>
  );
}

function CanonBookChoice({
  canonBooks,
  accept,
  cancel,
}: { canonBooks: readonly BookSummary[] } & AnswerCallbacks<string>) {
  const [bookUuid, setBookUuid] = useState((canonBooks.find(({ link }) => link === null) ?? canonBooks[0])?.uuid ?? '');
  const link = canonBooks.find(({ uuid }) => uuid === bookUuid)?.link;
  return (
    <div class="rf-stack">
      <SelectField
        label={t`Move it to the universe’s book`}
        hint={
          link
            ? t`It is written into the World Info file “${link}”. Every chat that uses that file then has it, and a swipe no longer takes it back. The journal can undo this.`
            : t`Every campaign of the universe then has it, and a swipe no longer takes it back. The journal can undo this.`
        }
        options={canonBooks.map(({ uuid, name }) => ({ value: uuid, label: name }))}
        value={bookUuid}
        onChange={setBookUuid}
      />
      <div class="rf-actions">
        <Button onClick={cancel}>{t`Cancel`}</Button>
        <Button autofocus variant="primary" onClick={() => accept(bookUuid)}>{t`Make permanent`}</Button>
      </div>
    </div>
  );
}
