import type { Fragment } from '../../../../shared/fragments/fragment';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { turnsLabel } from '../../../ui/wording/labels';
import { fragmentToScrollTo } from '../panel/panel-state';

export function announceSealed({ id, title, turnsLeft }: Fragment): void {
  fragmentToScrollTo.value = id;
  notify('success', t`${title} is sealed. It takes ${turnsLabel(turnsLeft)} to decipher.`);
}
