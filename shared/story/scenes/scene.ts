import type { Strategy } from '../../lore/strategy';
import type { SourceMessage } from '../change';

/** An entry that was active during a scene, in the record's field names. */
export interface SceneEntry {
  readonly uid: number;
  /** The book's name. */
  readonly world: string;
  readonly comment: string;
  readonly strategy: Strategy;
}

export interface SceneMetadata {
  readonly messageCount: number;
  readonly entries: readonly SceneEntry[];
}

export interface SceneHeading {
  readonly title: string;
  /** While the scene is being played, books under RoleForge's rules scan this for keys. */
  readonly description: string;
}

/** A scene that has ended. */
export interface Scene extends SceneHeading {
  readonly id: number;
  /** The scene's last message. */
  readonly source: SourceMessage;
  readonly metadata: SceneMetadata;
  readonly recap: string;
  readonly createdAt: string;
}

/** The id of the first message of the scene that runs to `lastId`. `anchors` gives the open chat's message ids. */
export function sceneStart(scenes: readonly Scene[], anchors: ReadonlyMap<string, number>, lastId: number): number {
  return scenes.reduce((start, { source }) => {
    const end = anchors.get(source.anchor) ?? lastId;
    return end < lastId ? Math.max(start, end + 1) : start;
  }, 0);
}

/** The scenes that end in the open chat, in its order, each with its messages. */
export function rangedScenes(
  scenes: readonly Scene[],
  anchors: ReadonlyMap<string, number>,
): { readonly scene: Scene; readonly first: number; readonly last: number }[] {
  return scenes
    .map((scene) => ({ scene, last: anchors.get(scene.source.anchor) ?? -1 }))
    .filter(({ last }) => last >= 0)
    .sort((one, other) => one.last - other.last)
    .map((ended, at, all) => ({ ...ended, first: (all[at - 1]?.last ?? -1) + 1 }));
}
