/** ClickHouse acknowledges an insert before it is on disk unless it is told otherwise. */
export const DURABLE = "fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1";

/** An insert a second leaves many small parts: keep each in a few files, and delete them soon after a merge. */
export const streamed = (smallPartBytes = 32 << 20) => `${DURABLE}, min_bytes_for_wide_part = ${smallPartBytes},
  old_parts_lifetime = 30, max_cleanup_delay_period = 30`;
