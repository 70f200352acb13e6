import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Input, Route } from '../../../shared/contract/route';
import type { Backend } from '../../backend/backend';
import { reportFailure } from '../../host/page/toasts';
import { saveFile } from '../dialogs/files';
import { Icon } from '../display/icon';
import './button.css';

interface DownloadLinkProps<R extends Route> {
  readonly backend: Backend;
  readonly route: R;
  readonly input: Input<R>;
  readonly variant?: 'plain' | 'primary';
  readonly children: ComponentChildren;
}

/** Saves a GET route's file. From the plugin the browser streams it to disk; the core in the page makes it first. */
export function DownloadLink<R extends Route>(props: DownloadLinkProps<R>) {
  const { backend, route, input, variant = 'plain', children } = props;
  const [busy, setBusy] = useState(false);
  const url = backend.url(route, input);
  function onClick(event: MouseEvent): void {
    if (url) return;
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    const saving = backend.file(route, input).then(saveFile);
    reportFailure(saving.finally(() => setBusy(false)));
  }
  return (
    <a class={`rf-button rf-button-${variant}`} href={url ?? '#'} download aria-busy={busy} onClick={onClick}>
      <Icon name={busy ? 'fa-circle-notch fa-spin' : 'fa-download'} />
      {children}
    </a>
  );
}
