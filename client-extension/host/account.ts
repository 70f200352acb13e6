import { hostModule } from './context';

/** The SillyTavern account that this page was loaded for. */
export async function accountHandle(): Promise<string> {
  const users = await hostModule<{ getCurrentUserHandle(): string }>('/scripts/user.js');
  return users.getCurrentUserHandle();
}
