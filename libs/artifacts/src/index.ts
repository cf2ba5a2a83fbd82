export type { ArtifactStore, Content } from './store.ts';
