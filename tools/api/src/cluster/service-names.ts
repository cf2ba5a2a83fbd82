import { badInput } from '@macaronic/contracts';
import { STAGES } from '../stages.ts';

export const COORDINATOR = 'coordinator';
export const SERVICES = [COORDINATOR, ...Object.keys(STAGES)];

export function checkServiceName(name: string): void {
  if (!SERVICES.includes(name)) throw badInput(`There is no service "${name}". They are: ${SERVICES.join(', ')}.`);
}
