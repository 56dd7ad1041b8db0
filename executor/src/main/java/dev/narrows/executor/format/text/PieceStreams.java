package dev.narrows.executor.format.text;

import com.google.common.io.ByteStreams;
import com.google.common.io.Closeables;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.format.SourceStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/**
 * Gives the pieces of a text that can only be read from its start, as a compressed one. A scan's
 * workers share one stream, and each scan that is elsewhere in the text gets another.
 */
final class PieceStreams {
  private static final int MOST_STREAMS = 8;

  /** Workers take pieces in order, but may come for them a little out of it. */
  private static final int MOST_PASSED = Runtime.getRuntime().availableProcessors();

  private static final class Cursor {
    final SourceStream source;
    final InputStream text;
    long position;

    Cursor(TextFile format, ByteSource file) throws IOException {
      source = new SourceStream(file);
      text = format.open(source);
    }
  }

  private final TextFile format;
  private final List<Piece> pieces;

  /** The least recently used come first. */
  private final List<Cursor> cursors = new ArrayList<>();

  private final LinkedHashMap<Integer, byte[]> passed = new LinkedHashMap<>();
  private int users;

  PieceStreams(TextFile format, List<Piece> pieces) {
    this.format = format;
    this.pieces = pieces;
  }

  synchronized void addUser() {
    users++;
  }

  synchronized void removeUser() {
    if (--users == 0) {
      cursors.forEach(cursor -> Closeables.closeQuietly(cursor.text));
      cursors.clear();
      passed.clear();
    }
  }

  synchronized void read(int index, ByteSource file, byte[] target) throws IOException {
    byte[] kept = passed.remove(index);
    if (kept != null) {
      System.arraycopy(kept, 0, target, 0, kept.length);
      return;
    }
    Cursor cursor = takeCursorBefore(pieces.get(index), file);
    try {
      cursor.source.resumeIn(file);
      for (int earlier = Math.max(0, index - MOST_PASSED); earlier < index; earlier++) {
        if (pieces.get(earlier).start() >= cursor.position) {
          keep(earlier, read(cursor, pieces.get(earlier), new byte[pieces.get(earlier).length()]));
        }
      }
      read(cursor, pieces.get(index), target);
    } catch (IOException | RuntimeException failure) {
      cursor.text.close();
      throw failure;
    }
    cursors.add(cursor);
  }

  private Cursor takeCursorBefore(Piece piece, ByteSource file) throws IOException {
    Optional<Cursor> nearest =
        cursors.stream()
            .filter(cursor -> cursor.position <= piece.start())
            .max(Comparator.comparingLong(cursor -> cursor.position));
    if (nearest.isPresent()) {
      cursors.remove(nearest.get());
      return nearest.get();
    }
    if (cursors.size() == MOST_STREAMS) {
      cursors.removeFirst().text.close();
    }
    return new Cursor(format, file);
  }

  private static byte[] read(Cursor cursor, Piece piece, byte[] target) throws IOException {
    while (cursor.position < piece.start()) {
      Cancellation.check();
      long step = Math.min(piece.start() - cursor.position, Survey.MOST_RECORD_BYTES);
      cursor.text.skipNBytes(step);
      cursor.position += step;
    }
    ByteStreams.readFully(cursor.text, target, 0, piece.length());
    cursor.position = piece.end();
    return target;
  }

  private void keep(int index, byte[] bytes) {
    passed.putLast(index, bytes);
    if (passed.size() > MOST_PASSED) {
      passed.pollFirstEntry();
    }
  }
}
