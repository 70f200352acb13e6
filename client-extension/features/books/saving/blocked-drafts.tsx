import { omit, pick } from 'lodash-es';
import { useEffect, useState } from 'preact/hooks';
import { routes } from '../../../../shared/contract/routes';
import { entryTitle } from '../../../../shared/lore/entry';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { SelectField } from '../../../ui/controls/fields';
import { openDialog } from '../../../ui/dialogs/dialog';
import { ErrorNotice, Notice } from '../../../ui/display/notice';
import { useTask } from '../../../ui/hooks/use-task';
import type { Editor } from '../editor-context';
import { EntryDiff } from '../form/entry-diff';
import { asTyped, type Draft, isHeld, retried, settle } from './draft';

/** A notice for each edit that cannot be saved until the user decides. It takes no focus, so typing goes on. */
export function HeldDrafts({ editor }: { editor: Editor }) {
  const held = [...editor.outbox.drafts.value].filter(([, draft]) => isHeld(draft));
  const review = (key: string, title: string) =>
    openDialog({ title, content: (close) => <Review editor={editor} draftKey={key} close={close} /> });
  return (
    <>
      {held.map(([key, draft]) => {
        const title = entryTitle(asTyped(draft));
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

function Review({ editor, draftKey, close }: { editor: Editor; draftKey: string; close(): void }) {
  const draft = editor.outbox.drafts.value.get(draftKey);
  const held = draft && isHeld(draft) ? draft : undefined;
  useEffect(() => {
    if (!held) close();
  }, [held]);
  if (!held) return null;
  const decide: Decide = (decision) => void editor.outbox.decide(draftKey, decision);
  const Choice = held.refusal === undefined ? ClashChoice : RefusalChoice;
  return (
    <div class="rf-stack">
      <Choice editor={editor} draft={held} decide={decide} />
    </div>
  );
}

type Decide = (decision: (draft: Draft) => Draft | undefined) => void;

interface ChoiceProps {
  readonly editor: Editor;
  readonly draft: Draft;
  readonly decide: Decide;
}

function saveAsNew({ app }: Editor, draft: Draft, uuid: string) {
  const body = omit(asTyped(draft), 'uid', 'revision', 'updatedAt', 'displayIndex');
  return app.backend.call(routes.addEntry, { params: { uuid }, body });
}

function ClashChoice({ editor, draft, decide }: ChoiceProps) {
  const task = useTask();
  const keep = (side: 'mine' | 'theirs') => decide((latest) => settle(latest, side));
  const keepBoth = () => task.run(() => saveAsNew(editor, draft, draft.book).then(() => keep('theirs')));
  return (
    <>
      <p>{t`Struck-out words are only in the other version. Underlined words are only in yours.`}</p>
      <EntryDiff before={draft.base} after={{ ...draft.base, ...pick(draft.changes, draft.clashes) }} />
      <p class="rf-hint">
        {t`If you keep yours, the other version stays in the history. Keeping both saves yours as a new entry.`}
      </p>
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <Button onClick={() => keep('theirs')}>{t`Keep the other`}</Button>
        <Button busy={task.busy} onClick={keepBoth}>{t`Keep both`}</Button>
        <Button variant="primary" onClick={() => keep('mine')}>{t`Keep mine`}</Button>
      </div>
    </>
  );
}

function RefusalChoice({ editor, draft, decide }: ChoiceProps) {
  const task = useTask();
  const books = editor.app.library.books.value.filter(({ link }) => link === null);
  const [chosen, choose] = useState(draft.book);
  const target = books.find(({ uuid }) => uuid === chosen) ?? books[0];
  const discard = () => decide(() => undefined);
  return (
    <>
      <p>{draft.refusal}</p>
      <EntryDiff before={draft.base} after={asTyped(draft)} />
      {target && (
        <SelectField
          label={t`Book for a new entry`}
          options={books.map(({ uuid, name }) => ({ value: uuid, label: name }))}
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
            onClick={() => task.run(() => saveAsNew(editor, draft, target.uuid).then(discard))}
          >{t`Save as a new entry`}</Button>
        )}
      </div>
    </>
  );
}
