export const MEGABYTE = 2 ** 20;

export const MAX_FILE_BYTES = 200 * MEGABYTE;
/** Of one message in a mailbox, which itself has no limit. */
export const MAX_MESSAGE_BYTES = 50 * MEGABYTE;
export const MAX_RECORD_CHARACTERS = 20_000_000;
export const MAX_COLUMNS = 20_000;
/** Levels of arrays and objects in one JSON record or JSON Feed entry, itself included. */
export const MAX_JSON_DEPTH = 100;

export const BATCH_ENTRIES = 250;
export const BATCH_SIZE = MEGABYTE;

/** How long a parser may work on one batch before it counts as hung. */
export function patienceMs(fileBytes: number): number {
  return 30_000 + Math.ceil((2000 * Math.min(fileBytes, MAX_FILE_BYTES)) / MEGABYTE);
}

/** The HTML parser's cost for a tag grows with its depth. */
export const MAX_HTML_DEPTH = 5000;
/** Steps of selector matching that a page may take, for each of its characters. */
export const STYLE_STEPS_PER_CHARACTER = 200;
export const MAX_FORWARD_DEPTH = 10;

export const MAX_ZIP_ENTRIES = 10_000;
/** Counts the XML that is read, and not pictures. */
export const MAX_DOCX_UNPACKED_BYTES = 50 * MEGABYTE;
export const MAX_XLSX_UNPACKED_BYTES = 200 * MEGABYTE;
/** Rows times columns, up to the last filled cell of each sheet. */
export const MAX_XLSX_CELLS = 20_000_000;
export const MAX_DOCX_DEPTH = 250;
export const MAX_PDF_PAGES = 2000;
export const MAX_PDF_STREAM_BYTES = 256 * MEGABYTE;
/** Bounds the encodings whose output cannot be counted. */
export const MAX_PDF_MEMORY_BYTES = 1024 * MEGABYTE;
/** Tests of a character against a shape's edge that one page may take. */
export const MAX_PDF_OVERLAP_STEPS = 100_000_000;

/** Of a feed once it is decompressed. A podcast's whole archive can take 20 MB. */
export const MAX_FEED_BYTES = 50 * MEGABYTE;
export const MAX_FEED_SECONDS = 60;
export const MAX_FEED_REDIRECTS = 5;

/** A mail's links past these are not listed. Its text is read whole all the same. */
export const MAX_LINKS = 100;
export const MAX_LINK_LENGTH = 4000;
export const MAX_LINK_TEXT = 200;
