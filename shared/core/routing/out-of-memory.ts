import { OUT_OF_MEMORY } from '../../contract/jobs';
import { Refusal } from '../../errors/refusal';
import type { RouteName } from './handler';
import { matchRoute } from './match-route';
import type { CoreRequest } from './messages';

const JOB_NAMES: Readonly<Partial<Record<RouteName, string>>> = {
  importBook: 'importing this file',
  previewImport: 'reading this file',
  updateFromFile: 'updating the book from this file',
  exportBook: 'exporting this book',
  getBook: 'loading this book',
  getCompactBook: 'loading this book',
  duplicateBook: 'copying this book',
  batch: 'changing these entries',
  undoStep: 'undoing this step',
  uploadFragment: 'sealing this file',
  uploadFragmentWithText: 'sealing this file',
  openFragment: 'opening this fragment',
  checkUp: 'checking this book',
  neuralMap: 'drawing the map',
  restoreBackup: 'restoring this backup',
  restoreSnapshot: 'restoring this snapshot',
};

/** What the request does, in words that can follow "while". */
export function jobName(request: CoreRequest): string {
  const unnamed = `answering ${request.method} ${request.path}`;
  try {
    return JOB_NAMES[matchRoute(request).name] ?? unnamed;
  } catch {
    return unnamed;
  }
}

/** What a home answers for the request during which its worker ran out of memory. */
export function outOfMemory(request: CoreRequest): Refusal {
  const advice = 'Nothing was left half done. Try it in smaller parts, or on a device with more memory.';
  return new Refusal('too-large', `RoleForge ran out of memory while ${jobName(request)}. ${advice}`, {
    code: OUT_OF_MEMORY,
  });
}
