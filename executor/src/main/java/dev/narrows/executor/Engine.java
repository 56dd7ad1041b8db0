package dev.narrows.executor;

import com.google.protobuf.ByteString;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.input.ArrowRows;
import dev.narrows.executor.input.HeldTable;
import dev.narrows.executor.input.InputTable;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.executor.memory.MemoryArbiter;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.memory.MemoryShare;
import dev.narrows.executor.operator.result.ArrowTypes;
import dev.narrows.executor.operator.result.ResultSink;
import dev.narrows.executor.optimizer.WorkEstimate;
import dev.narrows.executor.pipeline.Execution;
import dev.narrows.executor.pipeline.Sink;
import dev.narrows.executor.pipeline.Stage;
import dev.narrows.executor.pipeline.WorkerPool;
import dev.narrows.executor.plan.SparkFiles;
import dev.narrows.executor.plan.Table;
import dev.narrows.executor.profile.Profiler;
import dev.narrows.executor.scan.ColumnCache;
import dev.narrows.executor.scan.FileCatalog;
import dev.narrows.executor.shuffle.ShuffleOutput;
import dev.narrows.executor.shuffle.ShuffleSink;
import dev.narrows.executor.spill.SpillDisk;
import dev.narrows.executor.spill.Workspace;
import dev.narrows.executor.type.Field;
import io.substrait.proto.NamedStruct;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Runs Substrait plans over tables of files. Any number of threads may use it at once. Whatever
 * goes wrong with a query is a {@link QueryException}, and fails that query alone.
 */
public final class Engine implements AutoCloseable {
  private static final long UNCOUNTED_PLANNING_BYTES = 4 << 20;

  private final EngineSettings settings;
  private final MemoryArbiter arbiter;
  private final SpillDisk disk;
  private final ColumnCache columns;
  private final FileCatalog catalog;
  private final PlanCache plans;
  private final StagePlans stagePlans = new StagePlans();
  private final WorkerPool workers;
  private final Set<QueryResult> openResults = new HashSet<>();
  private boolean closed;

  /** An engine whose queries read nothing outside the directory. */
  public Engine(Path dataDirectory, EngineSettings settings) {
    this(DataSources.of(dataDirectory), settings);
  }

  public Engine(DataSources sources, EngineSettings settings) {
    MemoryBudget memory = MemoryBudget.root(settings.memoryBytes());
    this.settings = settings;
    this.disk = new SpillDisk(settings.spill());
    this.columns = new ColumnCache(memory, settings.cacheBytes());
    this.arbiter =
        new MemoryArbiter(
            memory, settings.threads(), settings.spill().forced(), columns::pinnedBytes);
    this.plans = new PlanCache(settings.optimize());
    this.catalog = new FileCatalog(sources, columns, memory, plans::forget);
    this.workers = new WorkerPool(settings.threads());
  }

  public List<String> tableNames() {
    return catalog.tableNames();
  }

  /** For several questions that should get consistent answers from one listing of the files. */
  public Snapshot snapshot() {
    return new Snapshot(this, new RememberingCatalog(catalog.look()));
  }

  /**
   * One in which the caller says what names stand for. Its plans are only to be prepared for now.
   */
  public Snapshot snapshot(Function<List<String>, Table> names) {
    return new Snapshot(this, new RememberingCatalog(catalog.look(), names));
  }

  /** A table's columns, as a plan that reads it declares them. */
  public NamedStruct substraitSchema(String table) {
    return snapshot().tableSchema(table);
  }

  /**
   * Checks and optimizes a serialized plan. Each run of it reads the files as they are then.
   * Preparing the same plan again costs little.
   */
  public PreparedQuery prepare(byte[] plan) {
    return snapshot().prepare(plan);
  }

  /**
   * Prepares a plan that is about to run, and that may read these sealed tables as its {@code
   * dev.narrows.Input}s. They must stay open until its result has ended.
   */
  public PreparedQuery prepareForNow(
      ByteString plan, List<? extends Table> inputs, RunSettings run) {
    CompiledPlan compiled =
        inputs.isEmpty()
            ? plans.get(plan, new RememberingCatalog(catalog.look()), this, run)
            : compile(plan, List.copyOf(inputs), run);
    return PreparedQuery.fixed(this, compiled, run);
  }

  /**
   * The same, for one of many tasks. All that name one stage must give the same plan, and inputs of
   * the same fields, because the plan is compiled only once for them.
   */
  public PreparedQuery prepareTask(
      String stage, ByteString plan, List<Table> inputs, RunSettings run) {
    return PreparedQuery.fixed(
        this, stagePlans.get(stage, plan.size(), inputs, () -> compile(plan, inputs, run)), run);
  }

  /** Ranges of files, as an input. */
  public Table files(SparkFiles files) {
    return catalog.files(files);
  }

  /** Makes a sealed table one that many queries share. Closing that closes this. */
  public HeldTable hold(InputTable table) {
    return new HeldTable(table, new Workspace(arbiter.newStorage(), disk));
  }

  /** An empty table, which counts against the engine's memory until it is closed. */
  public InputTable newInput(String name, List<Field> fields) {
    return newInput(name, fields, ArrowTypes.schema(fields));
  }

  /** A sealed table with a copy of all the rows. The caller closes it. */
  public InputTable store(String name, ArrowRows rows) {
    InputTable table = newInput(name, rows.fields(), rows.layout());
    table.fill(rows);
    return table;
  }

  /** The memory that queries hold now, apart from the column cache. */
  public long reservedBytes() {
    return arbiter.queries().reserved();
  }

  /**
   * A budget under the engine's limit, for what a server holds on behalf of a query. Close it after
   * use.
   */
  public MemoryBudget newBudget(String name) {
    return arbiter.queries().child(name);
  }

  /**
   * Runs a step of planning on a deep stack. Its objects are outside any budget, so one that is
   * expected to make many first waits until that much of the limit is free.
   */
  public <T> T plan(long expectedBytes, Supplier<T> step) {
    return plan(expectedBytes, RunSettings.USUAL, step);
  }

  <T> T plan(long expectedBytes, RunSettings run, Supplier<T> step) {
    if (expectedBytes <= UNCOUNTED_PLANNING_BYTES) {
      return PlanningThread.call(step);
    }
    if (expectedBytes > settings.memoryBytes()) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED,
          "Planning a statement this large takes about %,d MB, which is past the limit of %,d MB. Raise --memory, or put long lists in a table."
              .formatted(expectedBytes >> 20, settings.memoryBytes() >> 20));
    }
    try (MemoryShare _ = arbiter.await(expectedBytes, run.urgent())) {
      return PlanningThread.call(step);
    }
  }

  /** The limit on queries and the cache together. */
  public long memoryBytes() {
    return settings.memoryBytes();
  }

  public long cachedBytes() {
    return columns.usedBytes();
  }

  /** The size of the spill files now. */
  public long bytesOnDisk() {
    return disk.heldBytes();
  }

  /** All that queries have spilled since the engine started. */
  public long spilledBytes() {
    return disk.writtenBytes();
  }

  /** The queries that wait for memory to start in. */
  public int waitingQueries() {
    return arbiter.waitingQueries();
  }

  /** The results that have not been closed. */
  public synchronized int openQueries() {
    return openResults.size();
  }

  /** Cancels the queries that are still running. Their owners still close their results. */
  @Override
  public void close() {
    List<QueryResult> running;
    synchronized (this) {
      closed = true;
      running = List.copyOf(openResults);
    }
    running.forEach(QueryResult::cancel);
    running.forEach(QueryResult::awaitWorkers);
    workers.close();
    columns.close();
    disk.close();
  }

  CompiledPlan compile(ByteString plan) {
    return compile(plan, new RememberingCatalog(catalog.look()));
  }

  CompiledPlan compile(ByteString plan, RememberingCatalog tables) {
    return plans.get(plan, tables, this, RunSettings.USUAL);
  }

  private CompiledPlan compile(ByteString plan, List<Table> inputs, RunSettings run) {
    return plans.compile(plan, new CatalogWithInputs(catalog, inputs), this, run);
  }

  /** With a shuffle, the rows go there and the result has none. */
  QueryResult start(
      CompiledPlan plan,
      RunSettings run,
      @Nullable ShuffleOutput shuffle,
      BufferAllocator allocator) {
    MemoryShare share =
        run.urgent()
            ? arbiter.startUrgently()
            : arbiter.enqueue(() -> PlanningThread.call(() -> WorkEstimate.isShort(plan.query())));
    Workspace workspace = new Workspace(share, disk);
    try {
      Profiler profiler =
          run.profiled()
              ? PlanningThread.call(
                  () -> new Profiler(workspace, plan.query().root(), plan.origins()))
              : new Profiler(workspace);
      ResultSink sink =
          new ResultSink(plan.fields(), run.mostBatchRows(), allocator, profiler.workspace());
      List<Stage> stages =
          shuffle == null ? List.of(feed(plan, sink, profiler)) : write(plan, shuffle, profiler);
      Execution execution =
          new Execution(workers, share, batchRows(plan.width(), workspace), profiler::meter);
      synchronized (this) {
        if (closed) {
          throw new QueryException(ErrorCode.SHUTTING_DOWN, "The engine is shutting down");
        }
        VectorSchemaRoot batch = VectorSchemaRoot.create(plan.schema(), allocator);
        CompletableFuture<?> stopped =
            execution.start(stages).whenComplete((_, failure) -> sink.end(failure));
        QueryResult result =
            new QueryResult(this, plan, execution, stopped, sink, workspace, profiler, batch);
        openResults.add(result);
        Cancellation.current().onCancel(result::cancel);
        return result;
      }
    } catch (RuntimeException | Error failure) {
      workspace.close();
      throw failure;
    }
  }

  private static Stage feed(CompiledPlan plan, Sink sink, Profiler profiler) {
    return PipelinePlanner.plan(plan.query().root(), plan.query().result(), sink, profiler);
  }

  private static List<Stage> write(CompiledPlan plan, ShuffleOutput shuffle, Profiler profiler) {
    ShuffleSink sink = new ShuffleSink(plan.fields(), shuffle, profiler.workspace());
    return List.of(feed(plan, sink, profiler), new Stage.Deferred(sink::finish));
  }

  synchronized void forget(QueryResult result) {
    openResults.remove(result);
  }

  private InputTable newInput(String name, List<Field> fields, Schema layout) {
    Workspace workspace = new Workspace(arbiter.newStorage(), disk);
    return new InputTable(name, fields, layout, workspace, batchRows(fields.size(), workspace));
  }

  private int batchRows(int width, Workspace workspace) {
    return Math.min(settings.batchRows(), BatchSize.rows(width, workspace.memory()));
  }
}
