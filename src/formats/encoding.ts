export { decodeText, toUtf8 } from '../support/encoding.js';
