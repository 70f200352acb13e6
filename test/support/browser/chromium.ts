import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { chromium, type LaunchOptions } from '@playwright/test';
import { PROJECT } from '../project';

/** The headless shell comes first: it is the same engine without the browser's own interface, and takes less CPU. */
const COMMANDS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/** A name for loopback under which a page is not a secure context, as when a phone reaches SillyTavern at home. */
export const INSECURE_HOSTNAME = 'tavern.test';

function findOrInstall(): string {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => path.join(folder, command)));
  const found = [...onPath, ...USUAL_PLACES, chromium.executablePath()].find((file) => fs.existsSync(file));
  if (found) return found;
  const playwright = path.join(PROJECT, 'node_modules/@playwright/test/cli.js');
  execFileSync(process.execPath, [playwright, 'install', '--no-shell', 'chromium'], { stdio: 'inherit' });
  return chromium.executablePath();
}

/** Launches the browser that `CHROME_PATH` names, else one that is installed, else Playwright's own. */
export function launchOptions(): LaunchOptions {
  return {
    executablePath: process.env.CHROME_PATH || findOrInstall(),
    // No other name resolves, so the page can reach nothing but loopback.
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-proxy-server',
      `--host-resolver-rules=MAP ${INSECURE_HOSTNAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
    ],
  };
}
