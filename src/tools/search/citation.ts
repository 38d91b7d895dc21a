/** Where a hit is: a line, a PDF's page, or a workbook's sheet and cell. */
export interface Citation {
  line?: number;
  page?: number;
  sheet?: string;
  cell?: string;
}

/** `14`, `p3` or `Sheet!B14`. */
export function placeOf({ line = 1, page, sheet, cell }: Citation): string {
  if (page !== undefined) return `p${page}`;
  return sheet === undefined ? String(line) : `${sheet}!${cell}`;
}
