import type { Fragment } from '../../../../shared/fragments/fragment';
import { notify } from '../../../host/notices';
import { t } from '../../../host/translate';
import { turnsLabel } from '../../../ui/labels';
import { wantedFragment } from '../panel-place';

export function showArrival({ id, title, turnsLeft }: Fragment): void {
  wantedFragment.value = id;
  notify('success', t`${title} is sealed. It takes ${turnsLabel(turnsLeft)} to decipher.`);
}
