import { errorMessage } from '../../../../shared/errors/error-message';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { Button, IconButton } from '../../../ui/controls/button';
import { useTask } from '../../../ui/hooks/use-task';
import { lockWords } from '../conditions/lock-words';
import type { FragmentProps } from '../fragment-store';
import { nextTurnLine } from '../labels';

const ICON = 'fa-wand-magic-sparkles';

/** Spends a turn on a fragment. It uses `aria-disabled` when it cannot, because `disabled` would drop the focus. */
export function DecipherButton(props: FragmentProps & { compact?: boolean; onTurn?(): void }) {
  const { store, fragment, compact, onTurn } = props;
  const task = useTask();
  const earnedTurns = store.earnedTurns.value;
  const done = fragment.turnsLeft === 0;
  const hasNoTurns = earnedTurns.repliesPerTurn !== null && earnedTurns.turns === 0;
  const onClick = (event: MouseEvent) => {
    event.stopPropagation();
    if (done) return;
    if (fragment.lock) notify('info', lockWords(fragment.lock));
    else if (hasNoTurns) notify('info', `${t`You have no reveal to spend.`} ${nextTurnLine(earnedTurns)}`);
    else void task.run(() => store.decipher(fragment).then(onTurn, (error) => notify('error', errorMessage(error))));
  };
  const shared = { onClick, busy: task.busy, class: 'rf-decipher', 'aria-disabled': done || hasNoTurns };
  if (fragment.lock) {
    const locked = { ...shared, icon: 'fa-lock', 'aria-disabled': true };
    if (compact) return <IconButton label={t`${fragment.title} is locked`} {...locked} />;
    return <Button variant="quiet" {...locked}>{t`Locked`}</Button>;
  }
  if (compact) return <IconButton icon={ICON} label={t`Decipher ${fragment.title}`} {...shared} />;
  return (
    <Button variant={done ? 'quiet' : 'primary'} icon={done ? 'fa-check' : ICON} {...shared}>
      {done ? t`Deciphered` : t`Decipher`}
    </Button>
  );
}
