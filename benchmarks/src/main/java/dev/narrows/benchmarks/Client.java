package dev.narrows.benchmarks;

import java.io.IOException;
import java.sql.SQLException;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.apache.arrow.vector.VectorSchemaRoot;

/** A connection to one contender, which holds the contender's memory until it is closed. */
interface Client extends AutoCloseable {
  /** Runs a query to its end, showing the receiver each batch. */
  void run(String sql, Consumer<VectorSchemaRoot> receiver) throws IOException, SQLException;

  /** The last query's time, where the contender takes it before it hands the rows over. */
  default OptionalDouble ownMilliseconds() {
    return OptionalDouble.empty();
  }

  /** The most memory that the contender's process has had resident, where it has one of its own. */
  default OptionalLong peakResidentBytes() {
    return OptionalLong.empty();
  }

  @Override
  void close() throws IOException, SQLException;
}
