import type { Backend } from '../../backend/backend';
import { t } from '../../host/translate';
import { Button } from '../../ui/controls/button';
import { statusLine } from './plugin-state';

/** What RoleForge shows in SillyTavern's Extensions panel. */
export function Drawer({ backend, open }: { backend: Backend; open(): void }) {
  return (
    <div class="rf-root rf-row rf-drawer-content">
      <Button icon="fa-book-atlas" onClick={() => open()}>{t`Open RoleForge`}</Button>
      <p class="rf-hint">{statusLine(backend)}</p>
    </div>
  );
}
