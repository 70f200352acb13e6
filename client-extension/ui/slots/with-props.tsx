import type { ComponentType } from 'preact';

/** For a slot's `load`: the component with the props that the slot does not give, such as `app`, filled in. */
export function withProps<Props, Name extends keyof Props>(View: ComponentType<Props>, given: Pick<Props, Name>) {
  return (props: Omit<Props, Name>) => <View {...({ ...props, ...given } as Props & object)} />;
}
