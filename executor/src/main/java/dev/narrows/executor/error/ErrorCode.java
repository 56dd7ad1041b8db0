package dev.narrows.executor.error;

/** Why a query failed. Clients see these names, so they are part of the interface. */
public enum ErrorCode {
  /** The plan breaks the Substrait specification. */
  INVALID_PLAN,
  /** The request is valid, but asks for something that the engine cannot do exactly. */
  UNSUPPORTED,
  TABLE_NOT_FOUND,
  /** A temporary table or a view has the name already. */
  NAME_TAKEN,
  /** A path leads outside the places that queries may read. It may or may not exist. */
  PERMISSION_DENIED,
  COLUMN_NOT_FOUND,
  /** A name matches several tables or columns that differ only in letter case or file ending. */
  AMBIGUOUS_NAME,
  /** The plan's idea of a table is not the table's schema, or a table's files disagree. */
  SCHEMA_MISMATCH,
  /** No function has this name and these argument types. */
  UNKNOWN_FUNCTION,
  DIVISION_BY_ZERO,
  OUT_OF_RANGE,
  /** A value cannot be cast, or a function does not accept it. */
  INVALID_VALUE,
  /** A scalar subquery gave more than one row. */
  TOO_MANY_ROWS,
  /** A file is damaged, or could not be read. */
  UNREADABLE_FILE,
  /** A file changed while the query was reading it. */
  FILE_CHANGED,
  /** A block of a shuffle is missing, or is not as it was written. */
  DAMAGED_BLOCK,
  OUT_OF_MEMORY,
  /** The query has spilled all that the quota allows. */
  OUT_OF_DISK,
  /** A spill file could not be written, or not read back as it was written. */
  SPILL_FAILED,
  /** The request is past a stated limit of size or nesting. */
  LIMIT_EXCEEDED,
  CANCELLED,
  /** The query or its client took longer than the server allows. */
  TIMED_OUT,
  /** Too many queries or calls are waiting. The same request may succeed later. */
  OVERLOADED,
  SHUTTING_DOWN,
  UNAUTHENTICATED,
  /** A ticket, a prepared statement or a session is closed, has expired, or is not this user's. */
  UNKNOWN_HANDLE,
  /** A call is not of a form that the server takes. */
  INVALID_REQUEST,
  /** Our own mistake. */
  INTERNAL
}
