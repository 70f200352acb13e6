/** What `hostModule` gives in these tests. `pageWithFiles` fills it. */
export const worldInfo = {
  world_names: [] as string[],
  worldInfoCache: new Map(),
  loadWorldInfo: async (name) => structuredClone(worldInfo.worldInfoCache.get(name)),
  reloadEditor(_name: string) {},
  async updateWorldInfoList() {},
};

/** A replacement for `host/context`. */
export const hostContext = { context: () => globalThis.SillyTavern.getContext(), hostModule: async () => worldInfo };
