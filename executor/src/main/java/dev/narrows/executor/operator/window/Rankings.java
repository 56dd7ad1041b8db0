package dev.narrows.executor.operator.window;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.WindowCall;
import dev.narrows.executor.plan.WindowFunction.Ranking;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.function.Supplier;

/** Computes a function of each row's place in its partition. */
final class Rankings implements Supplier<Vector> {
  private final Cursor cursor;
  private final WindowCall call;
  private final Cursor.Runs partitions;
  private final Supplier<FlatVector> bucketCounts;
  private final VectorBuffer results;

  Rankings(Cursor cursor, WindowCall call) {
    this.cursor = cursor;
    this.call = call;
    partitions = cursor.partitions(call.over());
    results = cursor.newBuffer();
    Expression buckets =
        call.arguments().isEmpty() ? Expression.Literal.TRUE : call.arguments().getFirst();
    if (buckets instanceof Expression.Literal) {
      bucketCounts = cursor.evaluator(buckets);
    } else {
      // As in PostgreSQL, the first row of a partition speaks for all.
      ValueFetcher fetcher =
          new ValueFetcher(cursor, buckets, new Expression.Literal(buckets.type(), Value.NULL));
      bucketCounts = () -> fetcher.fetch(partitions.starts().get());
    }
  }

  static boolean isConstantTiling(WindowCall call) {
    return call.function() == Ranking.NTILE
        && call.arguments().getFirst() instanceof Expression.Literal;
  }

  @Override
  public Vector get() {
    long[] starts = partitions.starts().get();
    return switch ((Ranking) call.function()) {
      case ROW_NUMBER -> places(starts, cursor.positions());
      case RANK -> places(starts, peers().starts().get());
      case DENSE_RANK ->
          places(
              groupNumbers(starts, results.longs(cursor.size())),
              groupNumbers(peers().starts().get(), results.highs(cursor.size())));
      case PERCENT_RANK -> fractions(peers().starts().get(), 1);
      case CUME_DIST -> fractions(peers().ends().get(), 0);
      case NTILE -> tiles((LongVector) bucketCounts.get());
    };
  }

  private Cursor.Runs peers() {
    return cursor.peers(call.over());
  }

  private long[] groupNumbers(long[] groupStarts, long[] target) {
    return peers().marks().rank(groupStarts, cursor.size(), target);
  }

  private LongVector places(long[] starts, long[] positions) {
    int size = cursor.size();
    long[] places = Offsets.distances(starts, positions, 1, size, results.longs(size));
    return fitted(new LongVector(places, null, 1, cursor.pages().rowCount()));
  }

  /** The part of its partition, less some uncounted rows, that lies before each position. */
  private DoubleVector fractions(long[] positions, int uncounted) {
    long[] starts = partitions.starts().get();
    long[] ends = partitions.ends().get();
    double[] fractions = results.doubles(cursor.size());
    for (int row = 0; row < cursor.size(); row++) {
      long rows = Math.max(1, ends[row] - starts[row] - uncounted);
      fractions[row] = (double) (positions[row] - starts[row]) / (double) rows;
    }
    return new DoubleVector(fractions, null);
  }

  private LongVector tiles(LongVector buckets) {
    long[] starts = partitions.starts().get();
    long[] ends = partitions.ends().get();
    long[] tiles = results.longs(cursor.size());
    for (int row = 0; row < cursor.size(); row++) {
      if (!buckets.isNull(row)) {
        long place = cursor.first() + row - starts[row];
        tiles[row] = tile(place, ends[row] - starts[row], buckets.values()[row]);
      }
    }
    return fitted(new LongVector(tiles, buckets.nulls(), 1, cursor.pages().rowCount()));
  }

  private LongVector fitted(LongVector numbers) {
    if (cursor.pages().rowCount() <= Integer.MAX_VALUE
        || !call.column().type().equals(Type.INTEGER)) {
      return numbers;
    }
    for (int row = 0; row < cursor.size(); row++) {
      if (!numbers.isNull(row) && numbers.values()[row] > Integer.MAX_VALUE) {
        throw new QueryException(ErrorCode.OUT_OF_RANGE, "A rank does not fit " + Type.INTEGER);
      }
    }
    return new LongVector(numbers.values(), numbers.nulls(), 1, Integer.MAX_VALUE);
  }

  /** The first buckets take a row more than the others. */
  private static long tile(long place, long rows, long buckets) {
    if (buckets <= 0) {
      throw new QueryException(
          ErrorCode.INVALID_VALUE, "The argument of ntile must be greater than zero");
    }
    long smallSize = rows / buckets;
    long large = rows - smallSize * buckets;
    return 1
        + (place < large * (smallSize + 1) ? place / (smallSize + 1) : (place - large) / smallSize);
  }
}
