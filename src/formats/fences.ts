const FENCE = /^[\s>]*(?:[-*+] +|\d+[.)] +)?(`{3,}(?=[^`]*$)|~{3,})(.*)$/;

/** The fence of the Markdown code block that is open after `line`, given the one that was open before it. */
export function fenceAfter(open: string | undefined, line: string): string | undefined {
  const [, fence, rest] = FENCE.exec(line) ?? [];
  if (open === undefined) return fence;
  return fence?.startsWith(open) && rest?.trim() === '' ? undefined : open;
}
