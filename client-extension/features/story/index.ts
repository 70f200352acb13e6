import type { Mount } from '../../app';
import { t } from '../../host/translate';
import { withProps } from '../../ui/slots/with-props';
import { addChatControls } from './chat-controls';
import { Chronicle } from './chronicle';
import { addStoryCommands } from './commands';
import { storyContributor } from './contributor';
import { watchReplies } from './watch';

export const mount: Mount = (app, signal) => {
  const chronicle = new Chronicle(app, signal);
  app.generation.contribute(storyContributor(chronicle), signal);
  watchReplies(chronicle, signal);
  addStoryCommands(chronicle, signal);
  addChatControls(chronicle, signal);
  // A tab that fails here stays out of it, and the plugin tells whoever asked.
  const answer = (jobId: string) => import('./jobs').then(({ answerOffer }) => answerOffer(chronicle, jobId));
  app.backend.on('story.jobOffered', ({ jobId }) => answer(jobId).catch(console.warn), signal);

  const { tabs, settings, bookTools, entryMarks, entrySections } = app.slots;
  const given = { chronicle };
  const tab = { id: 'story', label: t`Story`, icon: 'fa-clapperboard', order: 40, needsPlugin: true };
  tabs.add({ ...tab, load: async () => withProps((await import('./story-tab')).StoryTab, given) }, signal);
  const load = async () => (await import('./settings-section')).SettingsSection;
  settings.add({ order: 40, needsPlugin: true, load }, signal);
  bookTools.add({ load: async () => withProps((await import('./generate-dialog')).GenerateTool, given) }, signal);
  entryMarks.add({ load: async () => withProps((await import('./editor-views')).EntryMark, given) }, signal);
  entrySections.add({ load: async () => withProps((await import('./editor-views')).EntrySection, given) }, signal);
};
