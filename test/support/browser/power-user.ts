/** Changes SillyTavern's User Settings, and resolves to them as they were. */
export const setPowerUser = ({ page }, settings) =>
  page.evaluate((next) => {
    const { powerUserSettings } = SillyTavern.getContext();
    const before = Object.fromEntries(Object.keys(next).map((name) => [name, powerUserSettings[name]]));
    Object.assign(powerUserSettings, next);
    return before;
  }, settings);
