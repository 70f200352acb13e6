import type { App } from '../../app';
import { findInstallation, type Installation } from '../../host/installation';
import { copyText } from '../../host/page/clipboard';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { Button, IconButton } from '../../ui/controls/button';
import { ErrorNotice } from '../../ui/display/notice';
import { ProgressBar } from '../../ui/display/progress-bar';
import { NumberedStep, NumberedSteps } from '../../ui/display/steps';
import { useLoaded } from '../../ui/hooks/use-loaded';
import { useTask } from '../../ui/hooks/use-task';

/** How to install the plugin, with this extension's own address filled in. */
export function PluginSteps({ backend }: Pick<App, 'backend'>) {
  const installation = useLoaded(findInstallation, []);
  const task = useTask();
  const check = async () => {
    await backend.checkStatus();
    if (backend.versions.peek()) return;
    throw new Error(t`No plugin yet. When it loads, SillyTavern’s console names it as the server starts.`);
  };
  return (
    <NumberedSteps>
      <NumberedStep title={t`Allow plugins`}>
        <p class="rf-muted">{t`In config.yaml, in SillyTavern’s folder, change this line to read:`}</p>
        <CopyLine text="enableServerPlugins: true" />
      </NumberedStep>
      <NumberedStep title={t`Install the plugin`}>
        {installation.value && <InstallCommand {...installation.value} />}
        {!installation.value && !installation.error && <ProgressBar label={t`Finding the address`} />}
        <ErrorNotice error={installation.error} />
      </NumberedStep>
      <NumberedStep title={t`Restart SillyTavern`}>
        <div class="rf-row">
          <Button icon="fa-rotate" busy={task.busy} onClick={() => task.run(check)}>
            {t`Look for the plugin`}
          </Button>
        </div>
        <ErrorNotice error={task.error} />
      </NumberedStep>
    </NumberedSteps>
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
