package dev.narrows.executor.format.text;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.format.SourceStream;
import dev.narrows.executor.vector.BytesVector;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;

/**
 * The first pass over a text. One thread cuts it into pieces, and all the processors parse them.
 */
public final class Survey<T> {
  public static final int MOST_RECORD_BYTES = 64 << 20;

  private static final int PIECE_BYTES = 2 << 20;
  private static final int SMALL_PIECE_BYTES = 128 << 10;
  private static final int PIECES_FOR_SMALL_ONE = 8;

  /** All files share these, which bounds the pieces that are in memory. */
  private static final Semaphore HELPERS =
      new Semaphore(Runtime.getRuntime().availableProcessors());

  /** The syntax of a format. Any thread may use it. */
  public interface Grammar<T> {
    /** Where the last whole record ends, or -1. The text starts with a record, and is padded. */
    int lastBoundary(byte[] text, int length);

    /** Checks the records, and says what they hold. Throws {@link MalformedText}. */
    T examine(byte[] text, Piece piece);
  }

  private record Pending<T>(Piece piece, Future<T> findings) {}

  private final TextFile text;
  private final ByteSource file;
  private final Grammar<T> grammar;
  private final BiConsumer<Piece, T> receiver;
  private final Deque<Pending<T>> pending = new ArrayDeque<>();
  private final Queue<byte[]> idleArrays = new ConcurrentLinkedQueue<>();

  /** The receiver gets the pieces in their order, on the thread that runs the survey. */
  public Survey(TextFile text, ByteSource file, Grammar<T> grammar, BiConsumer<Piece, T> receiver) {
    this.text = text;
    this.file = file;
    this.grammar = grammar;
    this.receiver = receiver;
  }

  public void run(long firstRecord) throws IOException {
    try (InputStream stream = text.open(new SourceStream(file))) {
      stream.skipNBytes(firstRecord);
      cut(stream, firstRecord);
    }
    receive(true);
  }

  private void cut(InputStream stream, long firstRecord) throws IOException {
    long start = firstRecord;
    byte[] rest = {};
    for (int index = 0; ; index++) {
      Cancellation.check();
      boolean isSmall = index % PIECES_FOR_SMALL_ONE == 0;
      int wanted = Math.max(isSmall ? SMALL_PIECE_BYTES : PIECE_BYTES, 2 * rest.length);
      byte[] bytes = newArray(wanted);
      System.arraycopy(rest, 0, bytes, 0, rest.length);
      int length = rest.length + stream.readNBytes(bytes, rest.length, wanted - rest.length);
      if (length < wanted) {
        submit(bytes, new Piece(start, length, isSmall, true));
        return;
      }
      int end = Math.max(0, grammar.lastBoundary(bytes, length));
      rest = Arrays.copyOfRange(bytes, end, length);
      if (end > 0) {
        submit(bytes, new Piece(start, end, isSmall, false));
        start += end;
      } else if (length >= MOST_RECORD_BYTES) {
        receive(true);
        String fault = "starts a record of more than 64 MB. A quote may be left open";
        throw text.locate(new MalformedText(1, fault), start, file);
      }
    }
  }

  private byte[] newArray(int length) {
    byte[] idle = idleArrays.poll();
    int padded = length + BytesVector.PADDING;
    return idle != null && idle.length >= padded ? idle : new byte[padded];
  }

  private void submit(byte[] bytes, Piece piece) throws IOException {
    FutureTask<T> task =
        new FutureTask<>(
            () -> {
              Lines.requireUtf8(bytes, piece.length());
              T findings = grammar.examine(bytes, piece);
              idleArrays.add(bytes);
              return findings;
            });
    pending.add(new Pending<>(piece, task));
    if (!piece.isLast() && HELPERS.tryAcquire()) {
      Thread.startVirtualThread(
          () -> {
            task.run();
            HELPERS.release();
          });
    } else {
      task.run();
    }
    receive(false);
  }

  private void receive(boolean waits) throws IOException {
    while (!pending.isEmpty() && (waits || pending.getFirst().findings().isDone())) {
      Pending<T> first = pending.removeFirst();
      try {
        receiver.accept(first.piece(), Uninterruptibles.getUninterruptibly(first.findings()));
      } catch (ExecutionException failure) {
        if (failure.getCause() instanceof MalformedText fault) {
          throw text.locate(fault, first.piece().start(), file);
        }
        throw QueryException.of(Objects.requireNonNull(failure.getCause()));
      }
    }
  }
}
