import { OUT_OF_MEMORY } from '../../contract/jobs';
import { msg, type Translatable } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import type { RouteName } from './handler';
import { matchRoute } from './match-route';
import type { CoreRequest } from './messages';

const JOB_NAMES: Readonly<Partial<Record<RouteName, Translatable>>> = {
  importBook: msg`importing this file`,
  previewImport: msg`reading this file`,
  updateFromFile: msg`updating the book from this file`,
  exportBook: msg`exporting this book`,
  getBook: msg`loading this book`,
  getCompactBook: msg`loading this book`,
  duplicateBook: msg`copying this book`,
  batch: msg`changing these entries`,
  undoStep: msg`undoing this step`,
  uploadFragment: msg`sealing this file`,
  uploadFragmentWithText: msg`sealing this file`,
  openFragment: msg`opening this fragment`,
  checkUp: msg`checking this book`,
  neuralMap: msg`drawing the map`,
  restoreBackup: msg`restoring this backup`,
  restoreSnapshot: msg`restoring this snapshot`,
};

/** What the request does, in words that can follow "while". */
export function jobName(request: CoreRequest): Translatable {
  const unnamed = msg`answering ${request.method} ${request.path}`;
  try {
    return JOB_NAMES[matchRoute(request).name] ?? unnamed;
  } catch {
    return unnamed;
  }
}

/** What a home answers for the request during which its worker ran out of memory. */
export function outOfMemory(request: CoreRequest): Refusal {
  const advice = msg`Nothing was left half done. Try it in smaller parts, or on a device with more memory.`;
  return new Refusal('too-large', msg`RoleForge ran out of memory while ${jobName(request)}. ${advice}`, {
    code: OUT_OF_MEMORY,
  });
}
