import type { App } from '../../app';
import { t } from '../../host/translate';
import { Button } from '../../ui/controls/button';
import { statusLine } from './home-state';

/** What RoleForge shows in SillyTavern's Extensions panel. */
export function Drawer({ app, open }: { app: App; open(): void }) {
  return (
    <div class="rf-root rf-row rf-drawer-content">
      <Button icon="fa-book-atlas" onClick={() => open()}>{t`Open RoleForge`}</Button>
      <p class="rf-hint">{statusLine(app)}</p>
    </div>
  );
}
