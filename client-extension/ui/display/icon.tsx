/** A decorative Font Awesome icon, by its class: `fa-book`. */
export function Icon({ name }: { readonly name: string }) {
  return <i class={`fa-solid fa-fw ${name}`} aria-hidden="true" />;
}
