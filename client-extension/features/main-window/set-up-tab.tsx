import type { App } from '../../app';
import { findInstallation, type Installation } from '../../host/installation';
import { copyText } from '../../host/page/clipboard';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { Button, IconButton } from '../../ui/controls/button';
import { ErrorNotice, Notice } from '../../ui/display/notice';
import { ProgressBar } from '../../ui/display/progress-bar';
import { Step, Steps } from '../../ui/display/steps';
import { useLoaded } from '../../ui/hooks/use-loaded';
import { useTask } from '../../ui/hooks/use-task';

/** The tab shown without the plugin: where the library is, and how to install it. */
export function SetUpTab({ app: { backend, homes } }: { app: App }) {
  const installation = useLoaded(findInstallation, []);
  const task = useTask();
  const check = async () => {
    await backend.checkStatus();
    if (backend.versions.peek()) return;
    throw new Error(t`No plugin yet. When it loads, SillyTavern’s console names it as the server starts.`);
  };
  return (
    <div class="rf-page">
      {homes.active.value === 'page' && (
        <Notice tone="success">
          {t`There is nothing to set up. The library is kept in your account’s files on the SillyTavern server, so every device sees it.`}
        </Notice>
      )}
      <section class="rf-card rf-stack">
        <h3>{t`Add the server plugin`}</h3>
        <p class="rf-muted">
          {t`It adds routes for other programs, live updates between devices and room for very large libraries. Do this on the computer that runs SillyTavern.`}
        </p>
        <Steps>
          <Step title={t`Allow plugins`}>
            <p class="rf-muted">{t`In config.yaml, in SillyTavern’s folder, change this line to read:`}</p>
            <CopyLine text="enableServerPlugins: true" />
          </Step>
          <Step title={t`Install the plugin`}>
            {installation.value && <InstallCommand {...installation.value} />}
            {!installation.value && !installation.error && <ProgressBar label={t`Finding the address`} />}
            <ErrorNotice error={installation.error} />
          </Step>
          <Step title={t`Restart SillyTavern`}>
            <div class="rf-row">
              <Button icon="fa-rotate" busy={task.busy} onClick={() => task.run(check)}>
                {t`Look for the plugin`}
              </Button>
            </div>
            <ErrorNotice error={task.error} />
          </Step>
        </Steps>
      </section>
    </div>
  );
}

function InstallCommand({ cloneUrl, folder }: Installation) {
  // Node copies a folder the same way in every shell.
  const command = cloneUrl
    ? `node plugins.js install ${quoteForShell(cloneUrl)}`
    : `node -e "fs.cpSync(process.argv[1], 'plugins/roleforge', { recursive: true })" ${quoteForShell(folder)}`;
  return (
    <>
      <p class="rf-muted">
        {cloneUrl
          ? t`In a terminal, in SillyTavern’s folder, run:`
          : t`The extension’s folder holds the plugin too. To copy it, run this in a terminal, in SillyTavern’s folder:`}
      </p>
      <CopyLine text={command} />
    </>
  );
}

function quoteForShell(text: string): string {
  return /^[\w@:/.~+-]+$/.test(text) ? text : JSON.stringify(text);
}

function CopyLine({ text }: { text: string }) {
  const copy = () =>
    copyText(text).then(
      () => notify('success', t`Copied.`),
      () => notify('warning', t`The browser did not allow copying. Select the line and copy it yourself.`),
    );
  return (
    <div class="rf-copy-line">
      <code class="rf-grow">{text}</code>
      <IconButton icon="fa-copy" label={t`Copy: ${text}`} onClick={copy} />
    </div>
  );
}
