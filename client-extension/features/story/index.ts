import { type ComponentType, h } from 'preact';
import type { Mount } from '../../app';
import { t } from '../../host/translate';
import type { EntryProps, Lazy } from '../../slots';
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

  const view = <Props extends object>(
    load: () => Promise<ComponentType<Props & { chronicle: Chronicle }>>,
  ): Lazy<Props> => ({
    load: () => load().then((View) => (props: Props) => h(View, { ...props, chronicle })),
  });
  const { tabs, settings, bookTools, entryMarks, entrySections } = app.slots;
  const tab = { id: 'story', label: t`Story`, icon: 'fa-clapperboard', order: 40, needsPlugin: true };
  tabs.add({ ...tab, ...view<object>(async () => (await import('./story-tab')).StoryTab) }, signal);
  settings.add(
    { order: 40, needsPlugin: true, load: async () => (await import('./settings-section')).Settings },
    signal,
  );
  bookTools.add(
    view(async () => (await import('./generate-dialog')).GenerateTool),
    signal,
  );
  entryMarks.add(
    view<EntryProps>(async () => (await import('./editor-views')).EntryMark),
    signal,
  );
  entrySections.add(
    view<EntryProps>(async () => (await import('./editor-views')).EntrySection),
    signal,
  );
};
