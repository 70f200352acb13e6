import type { Handlers } from '../routing/handler';
import { freeSpace } from './free-space';
import { measureUsage } from './usage';

export const spaceHandlers = {
  spaceUsage: (_, context) => measureUsage(context),
  freeSpace: ({ body }, context) => freeSpace(context, body),
} satisfies Partial<Handlers>;
