import { hermesToolName } from '../config/tool-names.js';
import { type Naming, PLAIN_NAMING } from '../tools/call/call.js';

export const HERMES_NAMING: Naming = { ...PLAIN_NAMING, toolName: hermesToolName };
