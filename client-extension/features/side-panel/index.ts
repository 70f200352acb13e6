import { once } from 'lodash-es';
import type { Mount } from '../../app';
import { reportFailure } from '../../host/page/toasts';

export const mount: Mount = (app, signal) => {
  const load = once(() =>
    reportFailure(import('./side-panel').then(({ followSideLocation }) => followSideLocation(app, signal))),
  );
  signal.addEventListener(
    'abort',
    app.sideLocation.subscribe((location) => location && load()),
  );
};
