import { useState } from 'preact/hooks';
import { entryTitle } from '../../../../shared/lore/entry';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { TextField } from '../../../ui/controls/fields';
import { ErrorNotice } from '../../../ui/display/notice';
import { useTask } from '../../../ui/hooks/use-task';
import type { EntryActions } from '../record-context';
import { type Advice, isApplied } from './advice';
import { type AdviceAction, addKeyFix, type Fix, type KeyFix, type Shortcut } from './fixes';
import { openPanelLabel } from './settings-panels';

export function AdviceView({ advice, actions }: { readonly advice: Advice; readonly actions: EntryActions }) {
  const { why, remedy, fix } = advice;
  return (
    <>
      <p>{why}</p>
      <p class="rf-lore-remedy">{remedy}</p>
      {fix && <AdviceButton fix={fix} actions={actions} />}
    </>
  );
}

function AdviceButton({ fix, actions }: { readonly fix: AdviceAction; readonly actions: EntryActions }) {
  if (fix.kind === 'key') return <AddKey fix={fix} actions={actions} />;
  if (fix.kind === 'shortcut') return <ShortcutButton to={fix.to} actions={actions} />;
  return isApplied(fix) ? null : <FixButton fix={fix} actions={actions} />;
}

function ShortcutButton({ to, actions }: Pick<Shortcut, 'to'> & { readonly actions: EntryActions }) {
  return (
    <div class="rf-lore-fix">
      {typeof to === 'string' ? (
        <Button icon="fa-sliders" onClick={() => actions.openPanel(to)}>
          {openPanelLabel(to)}
        </Button>
      ) : (
        <Button icon="fa-pen" onClick={() => actions.openEntry(to)}>{t`Open the entry`}</Button>
      )}
    </div>
  );
}

function FixButton({ fix, actions }: { readonly fix: Fix; readonly actions: EntryActions }) {
  const { busy, error, run } = useTask();
  return (
    <div class="rf-lore-fix">
      <Button icon="fa-wrench" busy={busy} onClick={() => run(() => actions.applyFix(fix))}>
        {fix.label}
      </Button>
      <ErrorNotice error={error} />
    </div>
  );
}

function AddKey({ fix, actions }: { readonly fix: KeyFix; readonly actions: EntryActions }) {
  const [word, setWord] = useState('');
  const { busy, error, run } = useTask();
  const add = (event: Event) => {
    event.preventDefault();
    if (word.trim() !== '' && !busy)
      void run(() => actions.applyFix(addKeyFix(fix.of, word.trim())).then(() => setWord('')));
  };
  return (
    <form class="rf-lore-fix rf-lore-add-key" onSubmit={add}>
      <TextField
        label={t`New key for ${entryTitle(fix.of.entry)}`}
        hideLabel
        placeholder={t`New key`}
        value={word}
        onChange={setWord}
        error={error}
      />
      <Button type="submit" icon="fa-wrench" busy={busy} disabled={word.trim() === ''}>{t`Add key`}</Button>
    </form>
  );
}
