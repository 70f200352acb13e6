import { expect, test } from 'vitest';
import { askAndParse, promptTokenBudget } from '../../../shared/story/model/model';

test.each([
  { contextTokens: 32_000, userReplyTokens: 300, reserved: 2000 },
  { contextTokens: 32_000, userReplyTokens: 12_000, reserved: 12_000 },
  { contextTokens: 8000, userReplyTokens: 7900, reserved: 4000 },
  { contextTokens: 2048, userReplyTokens: 300, reserved: 512 },
])(
  'a prompt leaves $reserved of $contextTokens tokens free where the user has set $userReplyTokens',
  async ({ reserved, ...limits }) => {
    const model = { ...limits, ask: async ({ replyTokens }) => replyTokens };
    expect(await askAndParse(model, { system: '', prompt: '' }, Number)).toBe(reserved);
    expect(promptTokenBudget('', model) + reserved).toBeLessThan(limits.contextTokens);
  },
);
