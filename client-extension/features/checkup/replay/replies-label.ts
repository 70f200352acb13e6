import { t } from '../../../host/translate';

export function repliesLabel(count: number): string {
  return count === 1 ? t`1 reply` : t`${count.toLocaleString()} replies`;
}
