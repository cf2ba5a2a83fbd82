export * from './safetensors.ts';
export * from './shards.ts';
export * from './text/index.ts';
export * from './lexical/index.ts';
export * from './examples.ts';
export * from './model-config.ts';
export * from './tensorboard.ts';
