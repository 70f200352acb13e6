import { builtRepository } from './project';

/** Playwright's global set-up: builds the working tree for all workers, which inherit the variable. */
export default async function buildOnce(): Promise<void> {
  process.env.ROLEFORGE_TEST_BUILD = await builtRepository();
}
