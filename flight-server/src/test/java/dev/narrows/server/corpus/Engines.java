package dev.narrows.server.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.PreparedQuery;
import dev.narrows.executor.QueryResult;
import dev.narrows.executor.error.QueryException;
import dev.narrows.fixtures.oracle.Answer;
import dev.narrows.fixtures.oracle.Row;
import dev.narrows.server.session.SqlEngine;
import dev.narrows.server.session.Statement;
import dev.narrows.translator.sql.SqlException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.types.pojo.Field;

/** An engine for each mode, all on the same tables. */
final class Engines implements AutoCloseable {
  private static final int TIMEOUT_SECONDS = 30;

  private final Map<Mode, SqlEngine> engines = new EnumMap<>(Mode.class);

  Engines(Path tables, Set<Mode> modes) {
    SqlEngine usual = new SqlEngine(tables, Mode.DEFAULT.settings());
    engines.put(Mode.DEFAULT, usual);
    for (Mode mode : modes) {
      engines.put(
          mode,
          mode.settings().equals(Mode.DEFAULT.settings())
              ? usual
              : new SqlEngine(tables, mode.settings()));
    }
  }

  /** Runs the case in every mode, and fails with all the modes in which it went wrong. */
  void check(String place, Case expected) {
    Map<String, List<Mode>> faults = new LinkedHashMap<>();
    Exception cause = null;
    for (Mode mode : engines.keySet()) {
      Outcome outcome = run(place, mode, expected.sql());
      Optional<String> difference = expected.difference(outcome);
      if (difference.isPresent()) {
        faults.computeIfAbsent(difference.get(), _ -> new ArrayList<>()).add(mode);
        if (cause == null && outcome instanceof Outcome.Failure failure) {
          cause = failure.cause();
        }
      }
    }
    if (!faults.isEmpty()) {
      var message = new StringJoiner("\n").add(place).add(expected.sql());
      faults.forEach((fault, modes) -> message.add("In " + modes + ": " + fault));
      throw new AssertionError(message.toString(), cause);
    }
  }

  /** Fails if the query leaves memory or files behind. */
  Outcome run(String place, Mode mode, String sql) {
    Outcome outcome = run(mode, sql);
    assertThat(engines.get(mode).engine().reservedBytes())
        .as("%s: the memory still reserved in mode %s", place, mode)
        .isZero();
    assertThat(engines.get(mode).engine().bytesOnDisk())
        .as("%s: the spill files left in mode %s", place, mode)
        .isZero();
    return outcome;
  }

  private Outcome run(Mode mode, String sql) {
    try {
      // Translation is the same in every mode, and this engine remembers it.
      var plan = new Statement.Substrait(engines.get(Mode.DEFAULT).plan(new Statement.Sql(sql)));
      return new Outcome.Success(read(engines.get(mode).prepare(plan)));
    } catch (QueryException exception) {
      return new Outcome.Failure(exception.code().name(), exception);
    } catch (SqlException exception) {
      return new Outcome.Failure(exception.kind().name(), exception);
    }
  }

  /** Closing the allocator fails if the result has leaked any of its buffers. */
  static Answer read(PreparedQuery query) {
    try (var allocator = new RootAllocator();
        QueryResult result = query.execute(allocator)) {
      Future<?> timeout =
          ForkJoinPool.commonPool().schedule(result::cancel, TIMEOUT_SECONDS, TimeUnit.SECONDS);
      List<Row> rows = new ArrayList<>();
      try {
        while (result.next()) {
          rows.addAll(Row.allOf(result.batch()));
        }
      } finally {
        // A waiting timer would keep the query's buffers on the heap.
        timeout.cancel(false);
      }
      return new Answer(query.schema().getFields().stream().map(Field::getName).toList(), rows);
    }
  }

  @Override
  public void close() {
    engines.values().stream().distinct().forEach(SqlEngine::close);
  }
}
