package dev.narrows.executor;

import com.google.protobuf.ByteString;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.plan.Location;
import dev.narrows.executor.plan.Table;
import dev.narrows.executor.substrait.FileLocations;
import dev.narrows.executor.substrait.PlanParser;
import dev.narrows.executor.substrait.SubstraitTypes;
import dev.narrows.executor.substrait.Validator;
import dev.narrows.executor.substrait.dialect.StandardPlan;
import dev.narrows.extensions.proto.ReadOptions;
import io.substrait.proto.NamedStruct;
import java.util.List;

/**
 * One look at an engine's tables, for one thread at a time. A table's files are listed when it is
 * first asked for and never again, so all steps of a request agree, and share the cost.
 */
public final class Snapshot {
  private final Engine engine;
  private final RememberingCatalog catalog;

  Snapshot(Engine engine, RememberingCatalog catalog) {
    this.engine = engine;
    this.catalog = catalog;
  }

  public List<String> tableNames() {
    return catalog.tableNames();
  }

  public Table table(List<String> name) {
    return catalog.table(name);
  }

  /** A table's columns, as a plan that reads it declares them. */
  public NamedStruct tableSchema(String table) {
    return SubstraitTypes.schema(catalog.table(table).fields());
  }

  /** The columns of a file, a folder or a glob, as a plan that reads it declares them. */
  public NamedStruct fileSchema(String location, ReadOptions options) {
    Location files = Location.parse(location, true).withOptions(FileLocations.options(options));
    return SubstraitTypes.schema(catalog.files(List.of(files)).fields());
  }

  /** Checks and optimizes a serialized plan. Each run of it looks at the files anew. */
  public PreparedQuery prepare(byte[] plan) {
    ByteString bytes = ByteString.copyFrom(plan);
    return PreparedQuery.fresh(engine, bytes, engine.compile(bytes, catalog).schema());
  }

  /**
   * All that keeps a plan from running, up to a hundred faults. Preparing it gives only the first.
   */
  public List<QueryException> validate(byte[] plan) {
    return PlanningThread.call(
        () -> {
          try {
            return Validator.faults(
                StandardPlan.of(PlanParser.parse(plan), catalog).plan(), catalog);
          } catch (QueryException unreadable) {
            return List.of(unreadable);
          }
        });
  }

  /** Prepares a plan that is about to run. It reads the files that this snapshot saw, or fails. */
  public PreparedQuery prepareForNow(byte[] plan) {
    return PreparedQuery.fixed(
        engine, engine.compile(ByteString.copyFrom(plan), catalog), RunSettings.USUAL);
  }
}
