export { coordinatorService } from './coordinator.ts';
