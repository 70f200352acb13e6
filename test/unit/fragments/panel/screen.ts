import { fireEvent, screen } from '@testing-library/preact';
import { SOON } from '../../library/harbour';

export const press = async (name) => fireEvent.click(await screen.findByRole('button', { name }, SOON));
