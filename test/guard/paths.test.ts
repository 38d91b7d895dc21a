import path from 'node:path';
import { expect, test } from 'vitest';
import { absoluteFrom, innerPath, isAbsolute, isUnc, joinPath, withSlashes } from '../../src/guard/paths.js';

const { posix, win32 } = path;

test.each([
  ['Notes\\a.md', 'C:/Users/you/Notes/a.md'],
  ['Notes/../a.md', 'C:/Users/you/a.md'],
  ['c:\\users\\YOU\\a.md', 'C:/users/YOU/a.md'],
  ['d:/Vault/', 'D:/Vault'],
  ['\\Vault', 'C:/Vault'],
  ['..\\..\\..\\..\\Windows', 'C:/Windows'],
])('on Windows, %s is %s', (typed, absolute) => {
  expect(absoluteFrom('C:/Users/you', typed, win32)).toBe(absolute);
});

test.each([
  ['C:/Users/you', 'c:/users/YOU/Notes/a.md', win32, 'Notes/a.md'],
  ['C:/Users/you', 'C:/Users/you', win32, ''],
  ['C:/Users/you', 'C:/Users/your/a.md', win32, undefined],
  ['C:/Users/you', 'D:/Users/you/a.md', win32, undefined],
  ['C:/', 'C:/a.md', win32, 'a.md'],
  ['/home/you', '/home/YOU/a.md', posix, undefined],
  ['/home/you', '/home/you-too/a.md', posix, undefined],
  ['/home/you', '/home', posix, undefined],
  ['/', '/a/b.md', posix, 'a/b.md'],
])('inside %s, %s', (folder, file, flavor, inner) => {
  expect(innerPath(folder, file, flavor)).toBe(inner);
});

test('a drive letter makes a path absolute on Windows alone', () => {
  expect([win32, posix].map((flavor) => isAbsolute('C:\\Users', flavor))).toEqual([true, false]);
  expect([win32, posix].map((flavor) => withSlashes('c:\\a', flavor))).toEqual(['C:/a', 'c:\\a']);
  expect([joinPath('C:/', 'a'), joinPath('C:/a', 'b'), joinPath('', 'b')]).toEqual(['C:/a', 'C:/a/b', 'b']);
});

test('network and device paths are told by their spelling', () => {
  const spellings = ['\\\\server\\share', '//server/share', '\\\\?\\C:\\a', '\\\\.\\pipe\\a', '/a//b', 'C:\\a'];
  expect(spellings.filter(isUnc)).toEqual(spellings.slice(0, 4));
});
