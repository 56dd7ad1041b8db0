package dev.narrows.executor;

import com.google.protobuf.ByteString;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.optimizer.Optimizer;
import dev.narrows.executor.shuffle.ShuffleOutput;
import dev.narrows.executor.type.Field;
import java.util.List;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;

/** A checked plan. It may be run many times. */
public final class PreparedQuery {
  private final Engine engine;
  private final Supplier<CompiledPlan> compiler;
  private final Schema schema;
  private final RunSettings run;

  private PreparedQuery(
      Engine engine, Supplier<CompiledPlan> compiler, Schema schema, RunSettings run) {
    this.engine = engine;
    this.compiler = compiler;
    this.schema = schema;
    this.run = run;
  }

  static PreparedQuery fresh(Engine engine, ByteString plan, Schema schema) {
    return new PreparedQuery(engine, () -> engine.compile(plan), schema, RunSettings.USUAL);
  }

  static PreparedQuery fixed(Engine engine, CompiledPlan plan, RunSettings run) {
    return new PreparedQuery(engine, () -> plan, plan.schema(), run);
  }

  /** The schema of every result of this query. */
  public Schema schema() {
    return schema;
  }

  /** Its columns in the engine's own types, of which Arrow's may be wider. */
  public List<Field> fields() {
    return current().fields();
  }

  /** The optimized plan as text, with estimated rows, below any dialect in which it was read. */
  public String explain() {
    CompiledPlan plan = compiler.get();
    return plan.dialect() + PlanningThread.call(() -> Optimizer.explain(plan.query()));
  }

  /** The same query, whose results have a profile and an {@link QueryResult#analysis}. */
  public PreparedQuery profiled() {
    return new PreparedQuery(engine, compiler, schema, run.withProfile());
  }

  /** Starts the query. The result's batches come from the allocator. */
  public QueryResult execute(BufferAllocator allocator) {
    return engine.start(current(), run, null, allocator);
  }

  /** Starts the query, whose rows go to a shuffle file. The result has none. */
  public QueryResult executeInto(ShuffleOutput shuffle, BufferAllocator allocator) {
    return engine.start(current(), run, shuffle, allocator);
  }

  private CompiledPlan current() {
    CompiledPlan current = compiler.get();
    if (!current.schema().equals(schema)) {
      throw schemaChanged();
    }
    return current;
  }

  /** The error for a query that can no longer give the schema that was promised for it. */
  public static QueryException schemaChanged() {
    return new QueryException(
        ErrorCode.SCHEMA_MISMATCH,
        "The query's columns have changed since it was prepared, because a table has."
            + " Send the query again.");
  }
}
