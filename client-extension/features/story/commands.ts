import { chatMessages } from '../../host/chat/chat';
import { booleanArgument, switchArgument } from '../../host/page/command-arguments';
import { addCommand } from '../../host/page/commands';
import { t } from '../../host/translate';
import { uniqueBookName } from '../../library/find-by-name';
import { lastBreakAnchor, sceneHeading, setSceneHeading } from './scenes/scene-heading';
import { entityTypes } from './settings';
import type { StoryTracker } from './story-tracker';

export function addStoryCommands(tracker: StoryTracker, signal: AbortSignal): void {
  const { library } = tracker.app;
  const typeNames = () => entityTypes().flatMap(({ name, aliases }) => [name, ...aliases]);

  addCommand(
    {
      name: 'generate_lorebook',
      help: t`Asks the model for a lore entry, and adds it to the campaign's own book or to the book that you name. If the subject has an entry, that entry is amended.`,
      example: '/generate_lorebook type:npc name:Villain focus:Evil plans',
      returns: t`the entry's uid`,
      argument: {
        description: t`type:, name:, focus: and book:, in any order`,
        suggest: () => typeNames().map((name) => `type:${name}`),
      },
      named: {
        type: { description: t`the kind of entry`, suggest: typeNames },
        name: { description: t`what the subject is called` },
        focus: { description: t`what the entry should dwell on` },
        book: {
          description: t`the book that gets it`,
          suggest: () =>
            library.books.peek().flatMap((book) => (book.link === null ? uniqueBookName(library, book) : [])),
        },
        separate: { description: t`true adds an entry even if the subject has one`, suggest: () => ['true', 'false'] },
      },
      async run(text, { separate, ...named }, signal) {
        const request = [text, ...Object.entries(named).map(([label, value]) => `${label}:${value}`)].join(' ');
        return (await import('./generate/generate')).generateFromCommand(tracker, request, {
          separate: booleanArgument('separate', separate),
          signal,
        });
      },
    },
    signal,
  );

  addCommand(
    {
      name: 'rf-scene',
      help: t`Ends the scene at the latest message, and has the model recap it unless that is switched off.`,
      example: '/rf-scene The night crossing',
      returns: t`the scene's id`,
      argument: { description: t`a title for the scene that ends` },
      named: { recap: { description: t`whether to write a recap`, suggest: () => ['true', 'false'] } },
      async run(title, named) {
        const recap = booleanArgument('recap', named.recap);
        return String((await (await import('./scenes/scene-breaks')).endScene(tracker, { title, recap })).id);
      },
    },
    signal,
  );

  addCommand(
    {
      name: 'rf-scene-describe',
      help: t`Sets the description of the scene being played, which books under RoleForge rules scan for keys.`,
      example: '/rf-scene-describe The harbour at night, in fog.',
      returns: t`the description, when none is given`,
      argument: { description: t`the new description; leave it out to read the present one` },
      async run(description) {
        const breakAnchor = lastBreakAnchor((await tracker.require()).story.scenes, chatMessages());
        if (description === '') return sceneHeading(breakAnchor).description;
        setSceneHeading(breakAnchor, { description });
        // Returning the description would make it the title in `/rf-scene-describe … | /rf-scene`.
        return '';
      },
    },
    signal,
  );

  addCommand(
    {
      name: 'rf-catch-up',
      help: t`Plans scenes, recaps and lore for a chat that has been played without them.`,
      run: async () => (await import('./catch-up/plan-dialog')).openCatchUp(tracker).then(() => ''),
    },
    signal,
  );

  addCommand(
    {
      name: 'rf-hide-scenes',
      help: t`Hides the recapped scenes from the prompt, or shows them again.`,
      returns: t`how many messages it changed`,
      argument: { description: t`off shows them again`, suggest: () => ['on', 'off'] },
      async run(text) {
        const { hideRecappedScenes, showHiddenScenes } = await import('./scenes/hide-scenes');
        return String(await (switchArgument(text) === false ? showHiddenScenes() : hideRecappedScenes(tracker)));
      },
    },
    signal,
  );

  addCommand(
    {
      name: 'rf-find-changes',
      help: t`Has the model read the latest unread messages for new and changed lore.`,
      returns: t`how many changes it found`,
      async run(_text, _named, stopped) {
        return String(await (await import('./changes/find-changes')).findChangesNow(tracker, stopped));
      },
    },
    signal,
  );
}
