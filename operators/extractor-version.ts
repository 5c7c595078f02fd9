/** Raise it in each release that would extract a stored document differently. The engine then extracts them again. */
export const EXTRACTOR_VERSION = 2;
