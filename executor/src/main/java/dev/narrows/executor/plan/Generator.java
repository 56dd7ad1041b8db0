package dev.narrows.executor.plan;

import dev.narrows.executor.function.number.Series;
import dev.narrows.executor.type.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A column that has several values for one input row. See {@link Relation.Unnest}. */
public record Generator(Column column, Kind kind, List<Expression> arguments) {
  public enum Kind {
    /** The elements of a list; none for NULL. */
    UNNEST,

    /**
     * The values from a start up to a stop, in steps; none if an argument is NULL. All three are
     * longs in the same unit.
     */
    GENERATE_SERIES,

    /** Likewise for timestamps, with a step that may have months. */
    CALENDAR_SERIES,

    /** The number of the row among those of its input row, from 1. It adds no rows itself. */
    ORDINALITY;

    public boolean isSeries() {
      return this == GENERATE_SERIES || this == CALENDAR_SERIES;
    }
  }

  public Generator withColumn(Column other) {
    return new Generator(other, kind, arguments);
  }

  public Generator mapArguments(UnaryOperator<Expression> mapper) {
    return new Generator(column, kind, arguments.stream().map(mapper).toList());
  }

  /** The series, if this is one whose arguments are known. */
  public Optional<Series> constantSeries() {
    return kind == Kind.GENERATE_SERIES
            && arguments.get(0) instanceof Expression.Literal(_, Value.OfLong(long start))
            && arguments.get(1) instanceof Expression.Literal(_, Value.OfLong(long stop))
            && arguments.get(2) instanceof Expression.Literal(_, Value.OfLong(long step))
            && step != 0
        ? Optional.of(new Series(start, step, Series.length(start, stop, step)))
        : Optional.empty();
  }
}
