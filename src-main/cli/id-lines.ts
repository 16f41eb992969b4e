/** The ids in `text`, one a line. An id can hold spaces. Blank lines and byte order marks are ignored. */
export function parseIdLines(text: string): string[] {
  return text
    .split(/[\r\n]/u)
    .map((line) => line.trim())
    .filter((line) => line !== '');
}
