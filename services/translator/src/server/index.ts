export { serveModel, type ServeOptions } from './serve-model.ts';
