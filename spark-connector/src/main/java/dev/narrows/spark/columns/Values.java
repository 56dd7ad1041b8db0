package dev.narrows.spark.columns;

/** One column of some rows. A writer takes them all in one loop, and so dispatches only once. */
interface Values {
  int size();

  boolean isNullAt(int row);

  /**
   * A primitive's bits, or a decimal's unscaled value if that is a long. Only the low ones count.
   */
  long bits(int row);

  /** Copies a string or a binary, and returns its length. */
  int copyBytes(int row, GrowingBytes target, int offset);

  /** Writes a value of any type, and returns about the bytes that it takes. */
  long writeTo(ColumnWriter writer, int row);
}
