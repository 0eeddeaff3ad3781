export { segment as default } from '../../model/index.ts';
