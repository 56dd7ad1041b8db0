package dev.narrows.executor.format;

/**
 * About how much memory it takes to read one column of a slice.
 *
 * @param rowBytes what each decoded row takes
 * @param pageBytes what the reader takes besides, however few rows it is asked for
 * @param storedRowBytes what each row takes in the file
 */
public record Footprint(double rowBytes, long pageBytes, double storedRowBytes) {
  public static final Footprint NONE = new Footprint(0, 0, 0);

  public Footprint plus(Footprint other) {
    return new Footprint(
        rowBytes + other.rowBytes,
        pageBytes + other.pageBytes,
        storedRowBytes + other.storedRowBytes);
  }
}
