export * from './host';
export { countSections } from './rank/matcher';
export { scoreFiles, search } from './rank/top-k';
export { removeFile } from './store/file-writer';
export { checksumOfRegions } from './store/snapshot';
