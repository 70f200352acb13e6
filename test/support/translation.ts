import { vi } from 'vitest';

// The editor's labels are translated as their modules load, so import this file before them.
vi.stubGlobal('SillyTavern', {
  getContext: () => ({
    t: (strings: TemplateStringsArray, ...values: unknown[]) => String.raw({ raw: strings }, ...values),
    translate: (text: string) => text,
    getTokenCountAsync: async (text: string) => text.length,
    characters: [],
    tags: [],
  }),
});
