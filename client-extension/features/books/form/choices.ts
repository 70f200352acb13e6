import { FILTER_LOGIC } from '../../../../shared/lore/entry';
import { t } from '../../../host/translate';

export const FILTER_RULES = [
  { value: FILTER_LOGIC.any, label: t`At least one` },
  { value: FILTER_LOGIC.all, label: t`All of them` },
  { value: FILTER_LOGIC.none, label: t`None of them` },
  { value: FILTER_LOGIC.notAll, label: t`Not all of them` },
];

export const ON_OR_OFF = [
  { value: true, label: t`On` },
  { value: false, label: t`Off` },
];
