export { prepareDemoData } from './prepare-demo-data.ts';
