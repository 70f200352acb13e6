import { useState } from 'preact/hooks';
import { entryTitle } from '../../../../shared/lore/entry';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { TextField } from '../../../ui/controls/fields';
import { ErrorNotice } from '../../../ui/display/notice';
import { useTask } from '../../../ui/hooks/use-task';
import type { EntryActions } from '../record-context';
import { type Advice, isApplied } from './advice';
import { addKeyFix, type Fix, type KeyFix } from './fixes';

type Actions = Pick<EntryActions, 'applyFix'>;

export function AdviceView({ advice, actions }: { readonly advice: Advice; readonly actions: Actions }) {
  const { why, remedy, fix } = advice;
  return (
    <>
      <p>{why}</p>
      <p class="rf-lore-remedy">{remedy}</p>
      {fix?.kind === 'key' && <AddKey fix={fix} actions={actions} />}
      {fix && fix.kind !== 'key' && !isApplied(fix) && <FixButton fix={fix} actions={actions} />}
    </>
  );
}

function FixButton({ fix, actions }: { readonly fix: Fix; readonly actions: Actions }) {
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

function AddKey({ fix, actions }: { readonly fix: KeyFix; readonly actions: Actions }) {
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
