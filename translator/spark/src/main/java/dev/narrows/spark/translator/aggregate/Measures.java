package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Term;
import io.substrait.proto.AggregateFunction;
import java.util.Optional;
import org.apache.spark.sql.types.DataType;

/** Where the engine's aggregates go: into a grouping, or over a window's frames. */
public interface Measures {
  /** The function's result, over the rows that pass the filter. */
  Term add(AggregateFunction function, DataType type, Optional<Term> filter);

  /** Whether Spark takes the rows in one pass, in an order that the query gives. */
  boolean isWindow();

  /** A number for each row that rises in the order in which Spark would take the rows. */
  Term position();
}
