export * from '@macaronic/testing/toy-project';
