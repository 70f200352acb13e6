import { errorMessage } from '../../../../shared/errors/error-message';
import type { Fragment } from '../../../../shared/fragments/fragment';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { Button, IconButton } from '../../../ui/controls/button';
import { useTask } from '../../../ui/hooks/use-task';
import type { FragmentStore } from '../fragment-store';
import { nextTurnLine } from '../labels';

/** The longest that systems allow between the clicks of a double click, as they are usually set. */
const DOUBLE_CLICK_MS = 600;
const ICON = 'fa-wand-magic-sparkles';

export interface FragmentProps {
  readonly store: FragmentStore;
  readonly fragment: Fragment;
}

/** One for all buttons, since a turn can move another card under the pointer. */
let lastPress = Number.NEGATIVE_INFINITY;

/** A turn is often over before the second click of a double click lands, so being busy is not guard enough. */
function isSecondClick(event: MouseEvent): boolean {
  const repeats = event.detail > 1 || (event as PointerEvent).pointerType === 'touch';
  if (repeats && event.timeStamp - lastPress < DOUBLE_CLICK_MS) return true;
  lastPress = event.timeStamp;
  return false;
}

/** It stays in its place, and keeps the focus, when there is nothing left to open or to spend. */
export function DecipherButton(props: FragmentProps & { compact?: boolean; onTurn?(): void }) {
  const { store, fragment, compact, onTurn } = props;
  const task = useTask();
  const economy = store.earnedTurns.value;
  const done = fragment.turnsLeft === 0;
  const broke = economy.repliesPerTurn !== null && economy.turns === 0;
  const onClick = (event: MouseEvent) => {
    event.stopPropagation();
    if (done || isSecondClick(event)) return;
    if (broke) notify('info', `${t`You have no turn to spend.`} ${nextTurnLine(economy)}`);
    else void task.run(() => store.decipher(fragment).then(onTurn, (error) => notify('error', errorMessage(error))));
  };
  // A held key would spend every turn in hand.
  const onKeyDown = (event: KeyboardEvent) => event.repeat && event.key === 'Enter' && event.preventDefault();
  const shared = { onClick, onKeyDown, busy: task.busy, class: 'rf-decipher', 'aria-disabled': done || broke };
  if (compact) return <IconButton icon={ICON} label={t`Decipher ${fragment.title}`} {...shared} />;
  return (
    <Button variant={done ? 'quiet' : 'primary'} icon={done ? 'fa-check' : ICON} {...shared}>
      {done ? t`Deciphered` : t`Decipher`}
    </Button>
  );
}
