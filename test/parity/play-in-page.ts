import type { Story } from './random-story';

/** One request, or one dry run's prompt, as the page built it. */
export interface Sent {
  readonly step: string;
  readonly body: string;
}

/**
 * Runs in the page: sets a story up and plays it through SillyTavern's own `generate`. Requests are read and answered
 * as they leave the page, and saves are dropped, because thousands of stories must run; tokens are really counted.
 */
export async function playInPage({ story, byHost }: { story: Story; byHost: boolean }): Promise<Sent[]> {
  const load = (path) => import(path);
  const worldInfo = await load('/scripts/world-info.js');
  const context = () => SillyTavern.getContext();
  const { eventSource, eventTypes } = context();
  const sent: Sent[] = [];
  let step = story.steps[0];

  function cacheBook(book) {
    if (book) worldInfo.worldInfoCache.set(book.name, structuredClone({ entries: book.entries }));
    return book?.name ?? '';
  }

  function applyStory() {
    const { characters, chatMetadata, powerUserSettings, extensionSettings, tagMap, setExtensionPrompt } = context();
    const again = story.firstGlobalTwice ? story.global.slice(0, 1) : [];
    const global = [...story.global, ...again, ...(byHost ? story.library : [])];
    worldInfo.updateWorldInfoSettings({ ...story.settings }, global.map(cacheBook));
    for (const [at, character] of characters.entries()) {
      const { description, personality, scenario, notes, depthPrompt } = story.card;
      Object.assign(character, { description, personality, scenario, mes_example: '<START>\n{{char}}: Hm.' });
      character.data.creator_notes = notes;
      Object.assign(character.data.extensions, {
        world: cacheBook(story.character[at]),
        depth_prompt: { prompt: depthPrompt, depth: 2 },
      });
      tagMap[character.avatar] = at === 0 ? story.tags : ['sea'];
    }
    Object.assign(powerUserSettings, {
      tokenizer: story.tokenizer,
      persona_description: story.personaText,
      persona_description_lorebook: cacheBook(story.persona),
    });
    Object.assign(chatMetadata, {
      world_info: cacheBook(story.chat),
      timedWorldInfo: undefined,
      variables: { word: 'gate' },
      note_prompt: story.note.text,
      note_interval: story.note.interval,
    });
    document.querySelector('#extension_floating_prompt').value = story.note.text;
    extensionSettings.note.allowWIScan = story.note.scanned;
    const script = {
      id: 'a',
      scriptName: 'a',
      findRegex: '/road/g',
      replaceString: 'salt',
      trimStrings: [],
      placement: [1, 5],
      promptOnly: true,
    };
    extensionSettings.regex = story.regexScript ? [script] : [];
    setExtensionPrompt('scanned', story.inject, 1, 1, true);
    setExtensionPrompt('outlets', 'N={{outlet::north}} S={{outlet::south}}', 1, 0, false);
  }

  async function startChat() {
    const { chat, clearChat, printMessages } = context();
    // A dry run in a group leaves its member selected, and the next story would force entries from that member's book.
    if (context().groupId) (await load('/script.js')).setCharacterId(undefined);
    await clearChat();
    chat.splice(0, chat.length, { name: 'Marlow', is_user: false, mes: 'Sit by the gate.', send_date: 0, extra: {} });
    await printMessages();
  }

  const realFetch = globalThis.fetch;
  globalThis.fetch = async (url, init) => {
    if (/\/api\/backends\/.*\/generate$/.test(String(url))) {
      sent.push({ step: step.kind, body: init.body });
      return Response.json({
        choices: [{ index: 0, text: step.reply, message: { role: 'assistant', content: step.reply } }],
      });
    }
    const dropped = /api\/(ping|chats\/(group\/)?save|settings\/save|groups\/edit|stats)/.test(String(url));
    return dropped ? Response.json({}) : realFetch(url, init);
  };
  const realRandom = Math.random;
  const seedRandom = () => {
    let state = story.seed + sent.length;
    // Only the scan gets the seeded numbers. Code that runs beside it, such as the recorder, would shift the sequence.
    const scanner = byHost ? '/world-info.js' : '/roleforge/';
    Error.stackTraceLimit = 200;
    Math.random = () => {
      if (!new Error().stack.split('\n').some((frame) => frame.includes(scanner) && !frame.includes('async ')))
        return realRandom();
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
    };
  };
  const noteDryRun = ({ prompt }, dryRun) => dryRun && sent.push({ step: 'dry', body: JSON.stringify(prompt) });
  // In every third story another extension reorders, filters and rewrites the entries, the campaign's among them.
  const editEntries = ({ globalLore }) => {
    const edited = globalLore.reverse().filter(({ uid }) => uid !== 2);
    globalLore.splice(
      0,
      Infinity,
      ...edited.map((one) => (one.uid === 1 ? { ...one, content: `${one.content} salt` } : one)),
    );
  };
  if (story.seed % 3 === 0) eventSource.on(eventTypes.WORLDINFO_ENTRIES_LOADED, editEntries);
  eventSource.on(eventTypes.GENERATE_AFTER_DATA, noteDryRun);

  async function forceActivate(which) {
    const natives = (await worldInfo.getSortedEntries()).filter(({ world }) => !world.startsWith('lib'));
    const chosen = natives.sort((a, b) => `${a.world}${a.uid}`.localeCompare(`${b.world}${b.uid}`))[
      Math.floor(which * natives.length)
    ];
    if (chosen) await eventSource.emit(eventTypes.WORLDINFO_FORCE_ACTIVATE, [chosen]);
  }

  async function runStep({ kind, text, comment, forcedEntry }) {
    const { chat, generate, executeSlashCommandsWithOptions } = context();
    if (comment) await executeSlashCommandsWithOptions('/comment fox moon salt');
    if (forcedEntry !== undefined) await forceActivate(forcedEntry);
    document.querySelector('#send_textarea').value = kind === 'normal' ? text : '';
    if (kind === 'swipe') chat.at(-1).swipe_id = chat.at(-1).swipes.length;
    // In a group, SillyTavern would draw the speaker of these at random.
    const speaker = context().groupId && (kind === 'impersonate' || kind === 'quiet') ? { force_chid: 0 } : {};
    await generate(
      kind === 'dry' ? 'normal' : kind,
      { ...speaker, quiet_prompt: kind === 'quiet' ? text : undefined },
      kind === 'dry',
    );
  }

  try {
    await startChat();
    applyStory();
    // Each scan begins by calling this filter. A listener to the scan's events would change the path that ours takes.
    context().setExtensionPrompt('seed', '', -1, 0, true, 0, seedRandom);
    for (step of story.steps) await runStep(step);
    return sent;
  } finally {
    globalThis.fetch = realFetch;
    Math.random = realRandom;
    eventSource.removeListener(eventTypes.WORLDINFO_ENTRIES_LOADED, editEntries);
    delete context().extensionPrompts.seed;
    eventSource.removeListener(eventTypes.GENERATE_AFTER_DATA, noteDryRun);
  }
}
