import { useState } from 'preact/hooks';
import type { App } from '../../app';
import { requireOpenChat } from '../../host/chat/chat';
import { t } from '../../host/translate';
import { bindSignal } from '../../ui/controls/bind-signal';
import { Button } from '../../ui/controls/button';
import { SwitchField } from '../../ui/controls/fields';
import { ErrorNotice, Notice } from '../../ui/display/notice';
import { useTask } from '../../ui/hooks/use-task';
import { entriesLabel } from '../../ui/wording/labels';
import { listInQuotes } from '../../ui/wording/verdict-words';
import { compareEngines, type EngineComparison } from './compare-engines';

export function EngineSettings({ app: { generation } }: { readonly app: App }) {
  const [comparison, setComparison] = useState<EngineComparison>();
  const task = useTask();
  const compare = async () => {
    setComparison(undefined);
    requireOpenChat();
    setComparison(await compareEngines(generation));
  };
  return (
    <div class="rf-stack">
      <SwitchField
        label={t`Let RoleForge scan your World Info`}
        hint={t`The same lore, found sooner, and timed effects rewind when you swipe. RoleForge always scans a chat that has an imported book, a pin, a mute or forgiving matching.`}
        {...bindSignal(generation.scansNativeBooks)}
      />
      <div class="rf-row">
        <Button icon="fa-scale-balanced" busy={task.busy} onClick={() => task.run(compare)}>
          {t`Compare the engines`}
        </Button>
        <span class="rf-hint">{t`Runs SillyTavern’s scan and RoleForge’s on the open chat, with the same random rolls and no timed effects. Nothing is sent.`}</span>
      </div>
      <ErrorNotice error={task.error} />
      {comparison && <ComparisonNotice {...comparison} />}
    </div>
  );
}

function ComparisonNotice({
  agree,
  injected,
  onlyHost,
  onlyOurs,
  hostMs,
  oursMs,
  entriesScanned,
  leftOut,
}: EngineComparison) {
  const ms = (time: number) => time.toFixed(time < 10 ? 1 : 0);
  const skipped = leftOut.length > 0 && (
    <p>{t`Not compared, as they follow RoleForge's rules: ${listInQuotes(leftOut)}.`}</p>
  );
  if (entriesScanned === 0) {
    return (
      <Notice>
        <p>{t`There is nothing to compare. Activate a World Info book, or assign an imported one, and try again.`}</p>
        {skipped}
      </Notice>
    );
  }
  return (
    <Notice tone={agree ? 'success' : 'warning'}>
      <p>
        <strong>{agree ? t`The prompts agree.` : t`The prompts differ.`}</strong>{' '}
        {agree && t`Both inject the same ${injected} of ${entriesLabel(entriesScanned)}.`}
      </p>
      {onlyHost.length > 0 && <p>{t`Only from SillyTavern: ${listInQuotes(onlyHost)}.`}</p>}
      {onlyOurs.length > 0 && <p>{t`Only from RoleForge: ${listInQuotes(onlyOurs)}.`}</p>}
      {!agree && <p>{t`A {{random}} macro, or a setting that you have given a book of its own, makes them differ.`}</p>}
      <p>{t`SillyTavern's scan took ${ms(hostMs)} ms, and RoleForge's ${ms(oursMs)} ms.`}</p>
      {skipped}
    </Notice>
  );
}
