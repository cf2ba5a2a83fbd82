export { Settings } from '../settings.ts';
export { connect } from './client.ts';
export { implement, type Implementation, type Stubs } from './methods.ts';
export { NotFound } from './status.ts';
