import { pick } from 'lodash-es';
import { useEffect, useState } from 'preact/hooks';
import { entryTitle } from '../../../../shared/lore/entry';
import { t } from '../../../host/translate';
import { isNativeId } from '../../../library/book-id';
import { editableBooks } from '../../../library/editable-books';
import { bookEdits } from '../../../library/edits/book-edits';
import { Button } from '../../../ui/controls/button';
import { SelectField } from '../../../ui/controls/fields';
import { openDialog } from '../../../ui/dialogs/dialog';
import { ErrorNotice, Notice } from '../../../ui/display/notice';
import { useTask } from '../../../ui/hooks/use-task';
import type { EditorContext } from '../editor-context';
import { EntryDiff } from '../form/entry-diff';
import { bookOptions } from '../wording';
import { type Draft, isBlocked, isNewerThanBase, resolveClashes, retried, withChanges } from './draft';
import { OutageNotice } from './outage-notice';

/** A notice for each draft that needs the user's decision. It takes no focus, so it does not interrupt typing. */
export function BlockedDrafts({ context }: { context: EditorContext }) {
  const blocked = [...context.outbox.drafts.value].filter(([, draft]) => isBlocked(draft));
  const review = (key: string, title: string) =>
    openDialog({ title, content: (close) => <DraftReview context={context} draftKey={key} close={close} /> });
  return (
    <>
      <OutageNotice outbox={context.outbox} />
      {blocked.map(([key, draft]) => {
        const title = entryTitle(withChanges(draft));
        const action = <Button onClick={() => review(key, title)}>{t`Compare`}</Button>;
        return (
          <Notice key={key} tone="warning" actions={action}>
            {draft.refusal === undefined
              ? t`“${title}” was also changed somewhere else. Both versions are kept until you choose.`
              : t`Your edit of “${title}” is not saved. ${draft.refusal}`}
          </Notice>
        );
      })}
    </>
  );
}

function DraftReview({ context, draftKey, close }: { context: EditorContext; draftKey: string; close(): void }) {
  const draft = context.outbox.drafts.value.get(draftKey);
  const blocked = draft && isBlocked(draft) ? draft : undefined;
  useEffect(() => {
    if (!blocked) close();
  }, [blocked]);
  if (!blocked) return null;
  const decide: Decide = (decision) => void context.outbox.decide(draftKey, decision);
  const Choice = blocked.refusal === undefined ? ClashChoice : RefusalChoice;
  return (
    <div class="rf-stack">
      <Choice context={context} draft={blocked} decide={decide} />
    </div>
  );
}

type Decide = (decision: (draft: Draft) => Draft | undefined) => void;

interface ChoiceProps {
  readonly context: EditorContext;
  readonly draft: Draft;
  readonly decide: Decide;
}

function saveAsNew({ app }: EditorContext, draft: Draft, uuid: string) {
  const { uid: _uid, revision: _revision, updatedAt: _updatedAt, displayIndex: _index, ...body } = withChanges(draft);
  return bookEdits(app).addEntry(uuid, body);
}

function ClashTimes({ draft }: { draft: Draft }) {
  const typed = draft.typedAt && new Date(draft.typedAt).toLocaleString();
  // A native book's file does not say when an entry was saved.
  if (isNativeId(draft.book)) return typed ? <p>{t`Yours was typed on ${typed}.`}</p> : null;
  const stored = new Date(draft.base.updatedAt).toLocaleString();
  return (
    <p>
      {typed
        ? t`Yours was typed on ${typed}, and the other version was saved on ${stored}.`
        : t`The other version was saved on ${stored}.`}
    </p>
  );
}

function ClashChoice({ context, draft, decide }: ChoiceProps) {
  const task = useTask();
  const keep = (side: 'mine' | 'theirs') => decide((latest) => resolveClashes(latest, side));
  const keepBoth = () => task.run(() => saveAsNew(context, draft, draft.book).then(() => keep('theirs')));
  const isMineNewer = isNewerThanBase(draft);
  return (
    <>
      <ClashTimes draft={draft} />
      <p>{t`Struck-out words are only in the other version. Underlined words are only in yours.`}</p>
      <EntryDiff before={draft.base} after={{ ...draft.base, ...pick(draft.changes, draft.clashes) }} />
      <p class="rf-hint">
        {t`If you keep yours, the other version stays in the history. Keeping both saves yours as a new entry.`}
      </p>
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <Button variant={isMineNewer ? 'plain' : 'primary'} onClick={() => keep('theirs')}>{t`Keep the other`}</Button>
        <Button busy={task.busy} onClick={keepBoth}>{t`Keep both`}</Button>
        <Button variant={isMineNewer ? 'primary' : 'plain'} onClick={() => keep('mine')}>{t`Keep mine`}</Button>
      </div>
    </>
  );
}

function RefusalChoice({ context, draft, decide }: ChoiceProps) {
  const task = useTask();
  const books = editableBooks(context.app.library);
  const [chosen, choose] = useState(draft.book);
  const target = books.find(({ uuid }) => uuid === chosen) ?? books[0];
  const discard = () => decide(() => undefined);
  return (
    <>
      <p>{draft.refusal}</p>
      <EntryDiff before={draft.base} after={withChanges(draft)} />
      {target && (
        <SelectField
          label={t`Book for a new entry`}
          options={bookOptions(books)}
          value={target.uuid}
          onChange={choose}
        />
      )}
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <Button variant="danger" onClick={discard}>{t`Discard my edit`}</Button>
        <Button onClick={() => decide(retried)}>{t`Try again`}</Button>
        {target && (
          <Button
            variant="primary"
            busy={task.busy}
            onClick={() => task.run(() => saveAsNew(context, draft, target.uuid).then(discard))}
          >{t`Save as a new entry`}</Button>
        )}
      </div>
    </>
  );
}
