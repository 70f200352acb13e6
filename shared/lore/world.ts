export interface World {
  readonly id: number;
  readonly name: string;
  /** Book uuids, in assignment order. */
  readonly lorebooks: readonly string[];
}

export interface Campaign {
  readonly id: number;
  /** Distinguishes this campaign from one with the same `id` in another library. */
  readonly uuid: string;
  readonly worldId: number;
  readonly name: string;
  /** Book uuids, in assignment order. */
  readonly lorebooks: readonly string[];
  /** The user's note on the state of the world, which entries can scan as the `world_state` source. */
  readonly worldState: string;
}

/** The world's books and then the campaign's, each once. */
export function activeBookIds(world: World, campaign: Campaign): string[] {
  return [...new Set([...world.lorebooks, ...campaign.lorebooks])];
}
