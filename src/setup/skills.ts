import path from 'node:path';
import { type Change, changeTo, type FileChange, readBytes } from './plan/changes.js';
import { type Offer, SKILL_MARK, usageSkill } from './usage.js';

/** The usage skill of the host that keeps its skills in `skills` under `top`. */
export const usageSkillFile = (top: string): string => path.join(top, 'skills', 'node-search', 'SKILL.md');

export const isOurSkill = (file: string): boolean => readBytes(file)?.includes(SKILL_MARK) ?? false;

/** A skill that the person wrote under our name does the same work, and stays. */
export function usageSkillChanges(top: string, offer: Offer): FileChange[] {
  const file = usageSkillFile(top);
  if (readBytes(file) && !isOurSkill(file)) return [];
  return changeTo(file, usageSkill(offer), 'the skill that tells the model which tool answers which question');
}

export function removedSkill(file: string): Change[] {
  return isOurSkill(file) ? changeTo(file, null, 'the skill') : [];
}
