import type { App } from '../../app';
import { t } from '../../host/translate';
import { Button } from '../../ui/controls/button';
import { confirm } from '../../ui/dialogs/ask';
import { Notice } from '../../ui/display/notice';
import { useTask } from '../../ui/hooks/use-task';
import { earlierLibrary, earlierLibraryLine } from './earlier-library';
import { statusLine, unsavedLine, updateAdvice } from './home-state';

/** What is wrong with the library's home, if anything is. */
export function HomeNotice({ app }: { app: App }) {
  const { backend, homes } = app;
  const task = useTask();
  const saveState = homes.page.saveState.value;
  const status = backend.status.value;
  if (saveState.kind === 'retrying') return <Notice tone="danger">{unsavedLine(saveState.message)}</Notice>;
  if (status === 'unreachable' || status === 'missing') {
    const actions = (
      <>
        <Button busy={task.busy} onClick={() => task.run(backend.checkStatus)}>{t`Try now`}</Button>
        {status === 'missing' && <Button onClick={() => goOnWithoutPlugin(app)}>{t`Go on without it`}</Button>}
      </>
    );
    return (
      <Notice tone="warning" actions={actions}>
        {statusLine(app)}
      </Notice>
    );
  }
  if (homes.active.value === 'page' && !backend.versions.value && earlierLibrary().value === 'likely') {
    const actions = (
      <>
        <Button busy={task.busy} onClick={() => task.run(backend.checkStatus)}>{t`Try now`}</Button>
        <Button onClick={dismissEarlierLibrary}>{t`Go on without it`}</Button>
      </>
    );
    return (
      <Notice tone="warning" actions={actions}>
        {earlierLibraryLine()}
      </Notice>
    );
  }
  const advice = updateAdvice(backend.versions.value);
  return advice ? <Notice tone="warning">{advice}</Notice> : null;
}

async function goOnWithoutPlugin({ homes }: App): Promise<void> {
  const confirmed = await confirm({
    title: t`Go on without the server plugin?`,
    message: t`RoleForge then uses a separate library in your account’s files, which lacks whatever you did with the plugin until you restore a backup into it. The plugin’s library stays on the server, and is used again if the plugin returns.`,
    action: t`Go on without it`,
  });
  if (!confirmed) return;
  dismissEarlierLibrary();
  homes.forgetPlugin();
}

function dismissEarlierLibrary(): void {
  earlierLibrary().value = 'dismissed';
}
