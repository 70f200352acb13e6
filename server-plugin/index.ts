export const info = { id: 'roleforge', name: 'RoleForge', description: 'Stores the lore library.' };
export function init(): void {}
