import { vi } from 'vitest';

// The editor's tables of words are translated as their modules load, so this is imported before them.
vi.stubGlobal('SillyTavern', {
  getContext: () => ({
    t: (strings: TemplateStringsArray, ...values: unknown[]) => String.raw({ raw: strings }, ...values),
    getTokenCountAsync: async (text: string) => text.length,
    characters: [],
    tags: [],
  }),
});
