export * from './host';
export { scoreFiles } from './rank/file-scores';
export { countSections } from './rank/matcher';
export { coverageOfBest, search } from './rank/top-k';
export { beginCommit, commitStep } from './store/commit';
export { removeFile } from './store/file-writer';
export { checksumOfRegions } from './store/snapshot';
