import { context, hostModule } from './context';

/** The names of the user's own World Info books, active or not. */
export async function worldInfoNames(): Promise<string[]> {
  const { world_names } = await hostModule<{ world_names?: readonly string[] }>('/scripts/world-info.js');
  return [...(world_names ?? [])];
}

/** One of them as a file to import. It bears the name that the host shows, whatever name is written inside it. */
export async function worldInfoFile(name: string): Promise<File | undefined> {
  const world = await context<{ loadWorldInfo(name: string): Promise<object | null> }>().loadWorldInfo(name);
  return world ? new File([JSON.stringify({ ...world, name })], name) : undefined;
}
