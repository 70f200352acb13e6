import { expect, test } from 'vitest';
import { joinLines } from '../../../shared/fragments/pdf-lines';

const aPage = (...lines) => lines.map((text, at) => ({ text, y: 800 - 12 * at, size: 10 }));
const FULL = 'The ferry crossed the grey water before dawn with';

test('a line that ends early stays a line, also at the foot of a page, while a full one runs on', () => {
  const pages = [aPage(FULL, 'Odo aboard, and these things:', 'Salt', 'Rope'), aPage('Two barrels of', 'whale oil')];
  expect(joinLines(pages)).toBe(`${FULL} Odo aboard, and these things:\nSalt\nRope\nTwo barrels of whale oil`);
});

test.each([
  [['the wa-', 'ter'], 'the water'],
  [['a Half-', 'Witch'], 'a Half-Witch'],
  [['one ill-fated and one ill-', 'fated'], 'one ill-fated and one ill-fated'],
  [['salt and grey, salt-', 'grey'], 'salt and grey, salt-grey'],
  [['some one, someone, some-', 'one'], 'some one, someone, someone'],
])('the lines %j read as "%s"', (lines, text) => {
  expect(joinLines([aPage(...lines)])).toBe(text);
});
