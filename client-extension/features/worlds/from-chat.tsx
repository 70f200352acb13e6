import { translatedList } from '../../../shared/errors/message';
import type { App } from '../../app';
import { openChatKey } from '../../host/chat/chat';
import { t } from '../../host/translate';
import { makeCampaignFromChat, nativeBooksOfChat } from '../../library/campaign-from-chat';
import { Button } from '../../ui/controls/button';
import { ErrorNotice } from '../../ui/display/notice';
import { useLoaded } from '../../ui/hooks/use-loaded';
import { useTask } from '../../ui/hooks/use-task';

/** For an open chat that has no campaign. */
export function CampaignFromChat({ app }: { app: App }) {
  const task = useTask();
  const names = useLoaded(nativeBooksOfChat, [openChatKey()]).value?.map(({ book }) => t`“${book}”`) ?? [];
  return (
    <section class="rf-card rf-stack">
      <h3>{t`Go on with this chat as it is`}</h3>
      <p class="rf-muted">
        {t`A campaign gives it scenes, a journal and lore that keeps up with the story. The prompt stays as it is.`}{' '}
        {names.length > 0 && t`Its World Info is linked, not copied: ${translatedList(names)}.`}
      </p>
      <div class="rf-row">
        <Button
          variant={names.length > 0 ? 'primary' : undefined}
          icon="fa-map"
          busy={task.busy}
          onClick={() => task.run(() => makeCampaignFromChat(app))}
        >{t`Make a campaign from this chat`}</Button>
      </div>
      <ErrorNotice error={task.error} />
    </section>
  );
}
