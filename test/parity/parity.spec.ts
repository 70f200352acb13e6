import { speedUpPage } from '../support/browser/speed-up';
import { expect, test } from '../support/fixtures';
import { compare, enter, nameOf, SETTINGS } from './compare';
import { randomStory } from './random-story';

// The stories rewrite the characters, so they get a host of their own.
test.use({ hostOptions: { worlds: {} } });
test.setTimeout(300_000);

const stories = (first, count, setting) => Array.from({ length: count }, (_, at) => randomStory(first + at, setting));

for (const [index, setting] of SETTINGS.entries()) {
  test(`random stories give SillyTavern's own requests under ${nameOf(setting)}`, async ({ tavern }) => {
    await speedUpPage(tavern);
    await enter(tavern, setting);

    const { cases, withLore, differences } = await compare(
      tavern,
      stories(1000 * (index + 1), setting.group ? 10 : 20, setting),
    );

    expect(differences).toEqual([]);
    expect(cases).toBeGreaterThan(55);
    expect(withLore).toBeGreaterThan(cases / 2);
  });
}

test('the comparison catches a fault planted in the engine', async ({ tavern }) => {
  // Word edges that take only digits for letters.
  await speedUpPage(tavern, ['**/roleforge/dist/client/**/*.js', String.raw`!/\w/.test(`, String.raw`!/\d/.test(`]);
  const setting = { completion: 'text', group: false, share: 1 } as const;
  await enter(tavern, setting);

  const { differences } = await compare(tavern, stories(2000, 20, setting));

  expect(differences).not.toEqual([]);
});
