import type { Mount } from '../../app';
import { addWandItem } from '../../host/page/menus';
import { reportFailure } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { withProps } from '../../ui/slots/with-props';
import { Archives } from './archives';
import { addCommands } from './commands';
import { earnTurns } from './earn-turns';
import { keepEmbedded } from './keep-embedded';
import { fragmentContributor } from './story-passages';
import './fragments.css';

export const mount: Mount = (app, signal) => {
  const archives = new Archives(app, signal);
  const { slots } = app;

  const onClick = () => reportFailure(import('./panel').then(({ openPanel }) => openPanel(archives)));
  addWandItem({ label: t`Fragments`, icon: 'fa-scroll', onClick }, signal);
  addCommands(archives, signal);
  app.generation.contribute(fragmentContributor(archives), signal);
  earnTurns(archives, signal);
  keepEmbedded(archives, signal);

  const editorViews = () => import('./editor-views');
  slots.entryMarks.add({ load: async () => withProps((await editorViews()).EntryMark, { archives }) }, signal);
  slots.entrySections.add({ load: async () => withProps((await editorViews()).EntrySection, { archives }) }, signal);
  const load = async () => (await import('./settings-section')).SettingsSection;
  slots.settings.add({ order: 40, needsPlugin: true, load }, signal);
};
