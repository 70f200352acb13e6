import { expect, test } from '../support/fixtures';
import { compare, enter, nameOf, SETTINGS } from './compare';
import { randomStory } from './random-story';

// The stories rewrite the characters, so they get a host of their own.
test.use({ hostOptions: { worlds: {} } });
test.setTimeout(300_000);

const stories = (first, count, setting) => Array.from({ length: count }, (_, at) => randomStory(first + at, setting));

for (const [index, setting] of SETTINGS.entries()) {
  test(`random stories give SillyTavern's own requests under ${nameOf(setting)}`, async ({ tavern }) => {
    await enter(tavern, setting);

    const { cases, withLore, differences } = await compare(
      tavern,
      stories(1000 * (index + 1), setting.group ? 8 : 16, setting),
    );

    expect(differences).toEqual([]);
    expect(cases).toBeGreaterThan(55);
    expect(withLore).toBeGreaterThan(cases / 2);
  });
}

test('the comparison catches a fault planted in the engine', async ({ tavern, page }) => {
  const [sound, faulty] = [String.raw`!/\w/.test(`, String.raw`!/\d/.test(`];
  let planted = 0;
  await page.route('**/roleforge/dist/client/**/*.js', async (route) => {
    const response = await route.fetch();
    const script = await response.text();
    planted += script.split(sound).length - 1;
    await route.fulfill({ response, body: script.replaceAll(sound, faulty) });
  });
  await tavern.reload();
  const setting = { completion: 'text', group: false } as const;
  await enter(tavern, setting);

  const { differences } = await compare(tavern, stories(2000, 10, setting));

  expect(planted).toBe(1);
  expect(differences).not.toEqual([]);
});
