import type { DroppedScene } from '../../../../shared/story/scenes/dropped-scenes';
import { chatMessages } from '../../../host/chat/chat';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { confirm } from '../../../ui/dialogs/ask';
import { Badge } from '../../../ui/display/badge';
import { ErrorNotice } from '../../../ui/display/notice';
import { useTask } from '../../../ui/hooks/use-task';
import type { StoryProps } from '../story-props';
import { sceneTitle } from './ended-scene';
import { moveBreak, removeBreak } from './scene-breaks';

export function DroppedSceneCard({ tracker, open, scene, messageId }: StoryProps & DroppedScene) {
  const task = useTask();
  const message = chatMessages()[messageId];
  const remove = () =>
    confirm({
      title: t`Delete “${sceneTitle(scene)}”?`,
      message: t`The scene and its recap are deleted, for every swipe and chat that has them.`,
      action: t`Delete`,
      danger: true,
      submit: () => removeBreak(tracker, open, scene),
    });
  return (
    <section class="rf-card rf-stack" aria-label={sceneTitle(scene)}>
      <div class="rf-row">
        <h3 class="rf-story-heading">{sceneTitle(scene)}</h3>
        <Badge tone="warning">{t`Not in the story`}</Badge>
      </div>
      {scene.recap && <p class="rf-story-text">{scene.recap}</p>}
      <p class="rf-hint">
        {t`The message that it ended at was swiped away or deleted. It can end at message ${messageId} instead, with its recap as it is:`}
      </p>
      <p class="rf-hint rf-truncate">{`${message?.name}: ${message?.mes}`}</p>
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <Button onClick={remove}>{t`Delete`}</Button>
        <Button variant="primary" busy={task.busy} onClick={() => task.run(() => moveBreak(tracker, scene, messageId))}>
          {t`Move to message ${messageId}`}
        </Button>
      </div>
    </section>
  );
}
