package dev.narrows.executor.function.json;

/**
 * One value of a document, which moves to its members. A move checks all the value that it leaves.
 */
final class JsonCursor {
  private final JsonScanner scanner = new JsonScanner();
  private int from;
  private int to;

  void open(byte[] data, int start, int end) {
    from = scanner.open(data, start, end).position();
    to = end;
    while (to > from && JsonScanner.isSpace(data[to - 1])) {
      to--;
    }
  }

  JsonScanner scanner() {
    return scanner;
  }

  byte[] data() {
    return scanner.data();
  }

  int from() {
    return from;
  }

  int to() {
    return to;
  }

  /** The first byte, which tells the value's type. */
  int first() {
    return from < to ? data()[from] : 0;
  }

  /** Checks the whole value. */
  void check() {
    restart();
    scanner.skipValue();
    scanner.finish();
  }

  /** Moves to the last member of this name, if the value is an object that has one. */
  boolean toMember(byte[] name, int start, int length) {
    if (first() != '{') {
      check();
      return false;
    }
    int found = -1;
    int foundEnd = -1;
    restart();
    for (boolean more = scanner.enter(); more; more = scanner.advance(true)) {
      boolean matches = scanner.hasName(name, start, length);
      int value = scanner.position();
      scanner.skipValue();
      if (matches) {
        found = value;
        foundEnd = scanner.position();
      }
    }
    return moveTo(found, foundEnd);
  }

  /** Moves to an element, counted from 0 or, if negative, from the end. */
  boolean toElement(long index) {
    if (first() != '[') {
      check();
      return false;
    }
    long wanted = index < 0 ? countElements() + index : index;
    int found = -1;
    int foundEnd = -1;
    restart();
    for (boolean more = scanner.enter(); more; more = scanner.advance(false)) {
      int value = scanner.position();
      scanner.skipValue();
      if (wanted-- == 0) {
        found = value;
        foundEnd = scanner.position();
      }
    }
    return moveTo(found, foundEnd);
  }

  /** The value must be an array. */
  int countElements() {
    int count = 0;
    restart();
    for (boolean more = scanner.enter(); more; more = scanner.advance(false)) {
      scanner.skipValue();
      count++;
    }
    scanner.finish();
    return count;
  }

  /** Adds the values in an array or object to the ranges, or else the names in an object. */
  void addMembers(boolean names, Ranges ranges) {
    boolean isObject = first() == '{';
    restart();
    for (boolean more = scanner.enter(); more; more = scanner.advance(isObject)) {
      int nameStart = scanner.nameStart();
      int nameEnd = scanner.nameEnd();
      int value = scanner.position();
      scanner.skipValue();
      ranges.add(names ? nameStart : value, names ? nameEnd : scanner.position());
    }
    scanner.finish();
  }

  private void restart() {
    scanner.open(data(), from, to);
  }

  private boolean moveTo(int start, int end) {
    scanner.finish();
    if (start >= 0) {
      from = start;
      to = end;
    }
    return start >= 0;
  }
}
