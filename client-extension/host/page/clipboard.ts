import { hostModule } from '../context';

/** The host's way works on a plain HTTP page too, which has no `navigator.clipboard`. */
export async function copyText(text: string): Promise<void> {
  const host = await hostModule<{ copyText(text: string): Promise<void> | undefined }>('/scripts/utils.js');
  await host.copyText(text);
}
