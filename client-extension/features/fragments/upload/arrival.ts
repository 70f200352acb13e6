import type { Fragment } from '../../../../shared/fragments/fragment';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { turnsLabel } from '../../../ui/wording/labels';
import { wantedFragment } from '../panel-place';

export function showArrival({ id, title, turnsLeft }: Fragment): void {
  wantedFragment.value = id;
  notify('success', t`${title} is sealed. It takes ${turnsLabel(turnsLeft)} to decipher.`);
}
