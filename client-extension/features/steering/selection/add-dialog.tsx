import { useState } from 'preact/hooks';
import type { App } from '../../../app';
import { t } from '../../../host/translate';
import { openEntry } from '../../../library/open-entry';
import { Button } from '../../../ui/controls/button';
import { Tabs } from '../../../ui/controls/tabs';
import { openDialog } from '../../../ui/dialogs/dialog';
import { ErrorNotice } from '../../../ui/display/notice';
import { UndoNotice } from '../../../ui/display/undo-notice';
import { useLoaded } from '../../../ui/hooks/use-loaded';
import { AddKeyForm } from './add-key-form';
import type { Added } from './form-props';
import { NewEntryForm } from './new-entry-form';

type TabId = 'key' | 'entry';

export function openAddDialog(app: App, selected: string, firstTab: TabId): void {
  openDialog({
    title: t`Add to the lore`,
    content: (close) => <AddDialog app={app} selected={selected} firstTab={firstTab} close={close} />,
  });
}

interface Props {
  readonly app: App;
  readonly selected: string;
  readonly firstTab: TabId;
  close(): void;
}

function AddDialog({ app, selected, firstTab, close }: Props) {
  const [tab, setTab] = useState(firstTab);
  const [added, setAdded] = useState<Added>();
  const { value: books, error, reload } = useLoaded(() => app.generation.activeBooks('anyone'), [added]);
  if (added) {
    const edit = () => {
      close();
      openEntry(app, added.book, added.uid);
    };
    return (
      <div class="rf-stack">
        <UndoNotice done={added} onUndone={() => setAdded(undefined)} />
        <div class="rf-actions">
          <Button icon="fa-pen" onClick={edit}>{t`Open the entry`}</Button>
          <Button variant="primary" onClick={close}>{t`Done`}</Button>
        </div>
      </div>
    );
  }
  const tabs = [
    { id: 'key', label: t`Add as key` },
    { id: 'entry', label: t`New entry` },
  ] as const;
  const Form = tab === 'key' ? AddKeyForm : NewEntryForm;
  return (
    <Tabs label={t`Add to the lore`} tabs={tabs} selected={tab} onSelect={setTab}>
      <ErrorNotice error={error} onRetry={reload} />
      {books && <Form app={app} books={books} selected={selected} onAdded={setAdded} />}
    </Tabs>
  );
}
