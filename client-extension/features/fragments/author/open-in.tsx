import type { CampaignProgress } from '../../../../shared/contract/subjects/author-routes';
import { translatedList } from '../../../../shared/errors/message';
import { t } from '../../../host/translate';
import { Icon } from '../../../ui/display/icon';

/** Says who can read a passage, and so who will read whatever is typed into it. */
export function OpenIn({ index, progress }: { index: number; progress: readonly CampaignProgress[] }) {
  const names = progress.flatMap(({ name, revealedChunks }) =>
    revealedChunks > index ? (name ?? t`chats with no campaign`) : [],
  );
  return (
    <span class="rf-hint">
      <Icon name={names.length > 0 ? 'fa-lock-open' : 'fa-lock'} />{' '}
      {names.length > 0 ? t`Deciphered in ${translatedList(names)}` : t`Sealed for everyone`}
    </span>
  );
}
