import { useState } from 'preact/hooks';
import type { Candidate } from '../../../shared/engine/indexed-book';
import { readRecord } from '../../../shared/record/record';
import type { App } from '../../app';
import { chatMessages } from '../../host/chat';
import { openNativeEditor } from '../../host/native-editor';
import { t } from '../../host/translate';
import { bound } from '../../ui/bound';
import { openDialog } from '../../ui/dialog';
import { EmptyState } from '../../ui/empty-state';
import { SwitchField } from '../../ui/fields';
import { ErrorNotice } from '../../ui/notice';
import { Tabs } from '../../ui/tabs';
import { useLoaded } from '../../ui/use-loaded';
import { PreviewView } from './preview-view';
import { masksText, type Reading } from './reading';
import './record.css';
import { RecordView } from './record-view';
import { WhyNotView } from './why-not-view';

type TabId = 'injected' | 'why-not' | 'preview';

interface Props {
  readonly app: App;
  readonly messageId: number | undefined;
  readonly firstTab: TabId;
  close(): void;
}

export function openLoreDialog(app: App, messageId: number | undefined, firstTab: TabId = 'injected'): void {
  openDialog({
    title: messageId === undefined ? t`Lore` : t`Lore in reply #${messageId}`,
    content: (close) => <LoreDialog app={app} messageId={messageId} firstTab={firstTab} close={close} />,
  });
}

function LoreDialog({ app, messageId = -1, firstTab, close }: Props) {
  const [tab, setTab] = useState(firstTab);
  const { value: books, error } = useLoaded(() => app.generation.activeBooks(chatMessages()[messageId]), []);
  const openEntry = ({ book: { label }, entry }: Candidate) => {
    close();
    if (label.native) openNativeEditor(label.id);
    else app.place.value = { tab: 'books', book: label.id, uid: entry.uid };
  };
  const messages = chatMessages().slice(0, messageId + 1);
  const record = readRecord(messages[messageId]);
  const reading: Reading | undefined = record && { record, messages, replyAt: messageId, books, openEntry };

  const view = () => {
    if (tab === 'preview') return <PreviewView generation={app.generation} books={books} openEntry={openEntry} />;
    if (!reading) return <NoRecord />;
    return tab === 'injected' ? (
      <RecordView reading={reading} />
    ) : (
      <WhyNotView generation={app.generation} reading={reading} />
    );
  };
  const tabs = [
    { id: 'injected', label: t`Injected` },
    { id: 'why-not', label: t`Why not?` },
    { id: 'preview', label: t`Preview` },
  ] as const;
  return (
    <div class="rf-stack">
      <Tabs label={t`Lore`} tabs={tabs} selected={tab} onSelect={setTab}>
        <div class="rf-stack">
          <ErrorNotice error={error} />
          {view()}
        </div>
      </Tabs>
      <SwitchField label={t`Hide entry text, to avoid spoilers`} {...bound(masksText())} />
    </div>
  );
}

function NoRecord() {
  return (
    <EmptyState
      icon="fa-book-open"
      title={t`No record here`}
      hint={t`Lore is recorded on the replies that a model writes while RoleForge is on. Send a message, then open this again.`}
    />
  );
}
