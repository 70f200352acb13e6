import { storyRoutes } from '../../../../shared/contract/subjects/story-routes';
import { unreadIds } from '../../../../shared/story/proposals/read-marks';
import { chatMessages, isReplyUnderWay, openChatKey, saveChat } from '../../../host/chat/chat';
import { t } from '../../../host/translate';
import { makeCampaignFromChat } from '../../../library/campaign-from-chat';
import { readMarksOf } from '../changes/find-changes';
import { anchorMessages, sourcesOf } from '../chat/source-messages';
import type { OpenStory } from '../open-story';
import { metadataOf, updateScene } from '../scenes/ended-scene';
import { lastBreakAnchor, sceneHeading, setSceneHeading } from '../scenes/scene-heading';
import type { StoryTracker } from '../story-tracker';
import { type CatchUpTasks, setCatchUpJob } from './job';
import { type PlannedScene, plannedScenes } from './plan';
import { resume } from './run';
import { countStepsLeft } from './steps';
import { setTabState } from './tab-state';

/** Stores the breaks and the job, in a new campaign if the chat has none. Resolves once the job runs in the background. */
export async function startCatchUp(
  tracker: StoryTracker,
  breaks: readonly number[],
  { recaps, changes }: CatchUpTasks,
): Promise<void> {
  if (isReplyUnderWay()) throw new Error(t`Wait until the reply is finished.`);
  const { library } = tracker.app;
  const chat = openChatKey();
  const refuseIfLeft = () => {
    if (openChatKey() !== chat) throw new Error(t`Another chat was opened meanwhile, so nothing was started.`);
  };
  if (!library.campaign.peek() && !library.campaignUnavailable.peek()) await makeCampaignFromChat(tracker.app);
  const open = await tracker.require();
  refuseIfLeft();

  const lastId = chatMessages().length - 1;
  const scenes = plannedScenes(open, breaks);
  // Saving a long chat is slow, so all that the job will need is anchored in one save, before anything refers to it.
  anchorMessages([...endsOf(scenes), ...(changes ? unreadIds(chatMessages(), readMarksOf(open)) : [])]);
  await saveChat();
  refuseIfLeft();
  await storeBreaks(tracker, open, scenes);
  await tracker.ready();
  refuseIfLeft();

  const work = { recaps, changes, lastId };
  const steps = countStepsLeft(tracker, open, work);
  setCatchUpJob({ ...work, steps, chatId: open.chatId, campaignId: open.campaign.id, finished: false });
  setTabState(open.chatId, { failures: {} });
  await saveChat();
  void resume(tracker, open);
}

const isProposed = ({ end }: PlannedScene) => end === 'proposed';
const endsOf = (scenes: readonly PlannedScene[]) => scenes.filter(isProposed).map(({ last }) => last);

async function storeBreaks(tracker: StoryTracker, open: OpenStory, planned: readonly PlannedScene[]): Promise<void> {
  const messages = [...chatMessages()];
  const metadata = ({ first, last }: PlannedScene) => metadataOf(messages.slice(first, last + 1));
  const proposed = planned.filter(isProposed);
  const scenes = sourcesOf(tracker, endsOf(planned)).map((source, at) => ({
    title: '',
    description: '',
    recap: '',
    source,
    metadata: metadata(proposed[at] as PlannedScene),
  }));
  const latest = scenes.at(-1);
  if (!latest) return;
  // The title and description of the scene being played are kept under the break before it.
  if (planned.at(-2)?.end === 'proposed')
    setSceneHeading(latest.source.anchor, sceneHeading(lastBreakAnchor(open.story.scenes, messages)));
  await tracker.app.backend.call(storyRoutes.addScenes, { params: { id: open.campaign.id }, body: { scenes } });
  for (const [at, scene] of planned.entries()) {
    const wasDivided = planned[at - 1]?.end === 'proposed';
    if (wasDivided && typeof scene.end === 'object')
      await updateScene(tracker, scene.end.id, { metadata: metadata(scene) });
  }
}
