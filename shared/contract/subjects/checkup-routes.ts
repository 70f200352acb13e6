import * as z from 'zod/mini';
import type { Finding } from '../../checkup/finding';
import { byBook, wholeNumberFrom } from '../fields';
import { json, type Route } from '../route';

export const checkupRoutes = {
  /** Checks a book under SillyTavern's default World Info settings. `budget` is the user's World Info budget, in tokens. */
  checkUp: {
    method: 'GET',
    path: '/lorebooks/:uuid/checkup',
    params: byBook,
    query: z.object({ budget: z.optional(wholeNumberFrom(1)) }),
    output: json<{ findings: Finding[] }>(),
  },
} as const satisfies Record<string, Route>;
