import type { ComponentType } from 'preact';
import type { App } from '../app';

/** For a slot's `load`: the component with its `app` filled in. */
export function withApp<Props extends { app: App }>(View: ComponentType<Props>, app: App) {
  return (props: Omit<Props, 'app'>) => <View {...({ ...props, app } as Props)} />;
}
