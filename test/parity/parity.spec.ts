import { speedUpPage } from '../support/browser/speed-up';
import { test as base, expect } from '../support/fixtures';
import { compare, nameOf, openScenario, SCENARIOS } from './compare';
import { checkPlacementCases } from './placement';
import { randomStory } from './random-story';

// The stories rewrite the characters, so they get a host of their own. Each story sets up all that it reads, so the
// tests share one page with no reset between them.
const test = base.extend({
  fastTab: [
    async ({ sharedTab: { tavern } }, use) => {
      await speedUpPage(tavern);
      await use(tavern);
    },
    { scope: 'worker', timeout: 300_000 },
  ],
});
test.setTimeout(600_000);

const stories = (first, count, scenario) => Array.from({ length: count }, (_, at) => randomStory(first + at, scenario));

for (const [index, scenario] of SCENARIOS.entries()) {
  test(`random stories give SillyTavern's own requests under ${nameOf(scenario)}`, async ({ fastTab: tavern }) => {
    await openScenario(tavern, scenario);

    const { cases, withLore, differences } = await compare(
      tavern,
      stories(1000 * (index + 1), scenario.group ? 10 : 20, scenario),
    );

    expect(differences).toEqual([]);
    expect(cases).toBeGreaterThan(55);
    expect(withLore).toBeGreaterThan(cases / 2);
  });
}

test('an entry is recorded as delivered exactly when its text is in the request', async ({ fastTab: tavern }) => {
  const { wrong, outcomes } = await checkPlacementCases(tavern, Number(process.env.PLACEMENT_CASES ?? 8));

  expect(wrong).toEqual([]);
  // Every reason but `missing`, which is for a loss that no setting explains.
  expect([...outcomes].sort()).toEqual([
    ...['delivered', 'empty', 'examples-cut', 'examples-off', 'examples-prose', 'format-template', 'no-outlet-name'],
    ...['no-position', 'note-off', 'outlet-unused', 'regex', 'slot-off', 'story-string'],
  ]);
});

test('the comparison catches a fault planted in the engine', async ({ tavern }) => {
  // Word edges that take only digits for letters.
  await speedUpPage(tavern, ['**/roleforge/dist/client/**/*.js', String.raw`!/\w/.test(`, String.raw`!/\d/.test(`]);
  const scenario = { completion: 'text', group: false, share: 1 } as const;
  await openScenario(tavern, scenario);

  const differences = [];
  for (const story of stories(2000, 20, scenario)) {
    differences.push(...(await compare(tavern, [story])).differences);
    if (differences.length > 0) break;
  }

  expect(differences).not.toEqual([]);
});
