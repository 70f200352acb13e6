import type { Fragment } from '../../../../shared/fragments/fragment';
import { notify } from '../../../host/notices';
import { t } from '../../../host/translate';
import { wantedFragment } from '../panel-place';
import { turnCount } from '../wording';

export function showArrival({ id, title, turnsLeft }: Fragment): void {
  wantedFragment.value = id;
  notify('success', t`${title} is sealed. It takes ${turnCount(turnsLeft)} to decipher.`);
}
