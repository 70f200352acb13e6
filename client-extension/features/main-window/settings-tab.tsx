import { sortBy } from 'lodash-es';
import type { App } from '../../app';
import { EXTENSION_VERSION } from '../../backend/versions';
import { t } from '../../host/translate';
import { LazyView } from '../../ui/slots/lazy-view';
import { isHomeFound, statusLine } from './home-state';

export function SettingsTab({ app }: { app: App }) {
  const sections = app.slots.settings.items.value;
  const available = sections.filter((section) => isHomeFound(app) || !section.needsLibrary);
  return (
    <div class="rf-page">
      {sortBy(available, 'order').map((section) => (
        <section key={sections.indexOf(section)} class="rf-card rf-settings-section">
          <LazyView view={section} props={{}} />
        </section>
      ))}
      <p class="rf-hint">
        {t`RoleForge ${EXTENSION_VERSION}.`} {statusLine(app)}
      </p>
    </div>
  );
}
