package dev.narrows.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.executor.memory.MemoryArbiter;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.memory.MemoryShare;
import dev.narrows.executor.pipeline.Execution;
import dev.narrows.executor.pipeline.Sink;
import dev.narrows.executor.pipeline.WorkerPool;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Expression.Comparison;
import dev.narrows.executor.plan.JoinType;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.profile.Profiler;
import dev.narrows.executor.spill.SpillDisk;
import dev.narrows.executor.spill.SpillSettings;
import dev.narrows.executor.spill.Workspace;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.Batch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every join type on disk, against the definition of the type. */
class SpilledJoinTest {
  /** Makes a few hundred rows more than a partition may hold. */
  private static final Value PADDING = Value.of("x".repeat(1000));

  private static final List<Column> LEFT = columns(0);
  private static final List<Column> RIGHT = columns(10);
  private static final Column MARK = new Column(20, "mark", Type.BOOLEAN);
  private static final Expression SAME_KEY =
      new Comparison(Comparison.Operator.EQUAL, LEFT.get(1), RIGHT.get(1));
  private static final Expression LOWER_RANK =
      new Comparison(Comparison.Operator.LESS, LEFT.get(2), RIGHT.get(2));

  private record Row(long id, Long key, long rank) {}

  @TempDir Path directory;
  private final SplittableRandom random = new SplittableRandom(4);

  @ParameterizedTest
  @EnumSource
  void partitionsAgain(JoinType type) {
    // Distinct keys, so that the single joins succeed.
    check(type, rows(6000, id -> id % 50 == 0 ? null : 2L * id), rows(7000, id -> 3L * id), false);
  }

  @ParameterizedTest
  @EnumSource
  void joinsOneGiantKeyInPieces(JoinType type) {
    IntFunction<Long> keys = _ -> random.nextInt(10) > 0 ? 7 : random.nextLong(50);
    check(type, rows(700, keys), rows(900, keys), true);
  }

  @ParameterizedTest
  @EnumSource
  void holdsTheProbeSideIfThatIsSmaller(JoinType type) {
    check(type, rows(9, id -> (long) id), rows(900, id -> id % 3 == 0 ? null : id % 5L), true);
  }

  @ParameterizedTest
  @EnumSource(names = {"LEFT_MARK", "RIGHT_MARK"})
  void oneNullAnywhereMakesMissesUnknown(JoinType type) {
    IntFunction<Long> keys = id -> id == 400 ? null : random.nextLong(2000);
    check(type, rows(700, keys), rows(700, keys), false);
  }

  private void check(JoinType type, List<Row> left, List<Row> right, boolean ranked) {
    boolean marks = type == JoinType.LEFT_MARK || type == JoinType.RIGHT_MARK;
    boolean nullAware = marks && !ranked;
    Expression condition = ranked ? Expression.allOf(List.of(SAME_KEY, LOWER_RANK)) : SAME_KEY;
    Relation.Join join =
        new Relation.Join(
            type,
            values(LEFT, left),
            values(RIGHT, right),
            nullAware ? Expression.Literal.TRUE : condition,
            marks ? new Relation.Mark(MARK, nullAware ? SAME_KEY : Expression.Literal.TRUE) : null);

    List<long[]> pairs = new ArrayList<>();
    Map<Optional<Long>, List<Row>> byKey =
        right.stream().collect(Collectors.groupingBy(row -> Optional.ofNullable(row.key())));
    for (Row row : left) {
      for (Row other : byKey.getOrDefault(Optional.ofNullable(row.key()), List.of())) {
        if (row.key() != null && (!ranked || row.rank() < other.rank())) {
          pairs.add(new long[] {row.id(), other.id()});
        }
      }
    }
    Set<Long> matchedLeft = pairs.stream().map(pair -> pair[0]).collect(Collectors.toSet());
    Set<Long> matchedRight = pairs.stream().map(pair -> pair[1]).collect(Collectors.toSet());
    if ((type == JoinType.LEFT_SINGLE && matchedLeft.size() < pairs.size())
        || (type == JoinType.RIGHT_SINGLE && matchedRight.size() < pairs.size())) {
      assertThatThrownBy(() -> run(join)).hasMessageContaining("more than one row");
      return;
    }

    List<String> expected = new ArrayList<>();
    if (type.outputsLeft() && type.outputsRight()) {
      pairs.forEach(pair -> expected.add(pair[0] + " " + pair[1]));
    }
    addOwnRows(type, left, matchedLeft, nullAware, right, "%s NULL", expected);
    addOwnRows(type.mirrored(), right, matchedRight, nullAware, left, "NULL %s", expected);
    assertThat(run(join).stream().sorted().toList()).isEqualTo(expected.stream().sorted().toList());
  }

  /** What a join owes for the rows of its left side, beside their pairs. */
  private static void addOwnRows(
      JoinType type,
      List<Row> rows,
      Set<Long> matched,
      boolean nullAware,
      List<Row> others,
      String padded,
      List<String> output) {
    boolean otherIsNull = others.stream().anyMatch(other -> other.key() == null);
    for (Row row : rows) {
      boolean found = matched.contains(row.id());
      if (type == JoinType.LEFT_MARK) {
        boolean unknown = nullAware && (otherIsNull || row.key() == null);
        output.add(row.id() + (found ? " 1" : unknown ? " NULL" : " 0"));
      } else if (found ? type == JoinType.LEFT_SEMI : type.keepsUnmatchedLeft()) {
        output.add((type.outputsRight() ? padded : "%s").formatted(row.id()));
      }
    }
  }

  /** The ids and the mark of each row. */
  private List<String> run(Relation.Join join) {
    List<Column> shown =
        Stream.of(LEFT.getFirst(), RIGHT.getFirst(), MARK).filter(join.output()::contains).toList();
    Queue<String> rows = new ConcurrentLinkedQueue<>();
    Sink sink =
        _ ->
            batch ->
                IntStream.range(0, batch.size())
                    .forEach(row -> rows.add(text(batch, shown.size(), row)));
    MemoryShare share =
        new MemoryArbiter(MemoryBudget.root(24 << 20), 2, true).enqueue(() -> false);
    try (WorkerPool pool = new WorkerPool(2);
        SpillDisk disk = new SpillDisk(SpillSettings.defaults().withDirectory(directory));
        Workspace workspace = new Workspace(share, disk)) {
      Profiler off = new Profiler(workspace);
      new Execution(pool, share, 64, off::meter)
          .start(List.of(PipelinePlanner.plan(join, shown, sink, off)))
          .join();
      assertThat(disk.writtenBytes()).isPositive();
      assertThat(disk.heldBytes()).isZero();
      assertThat(share.budget().reserved()).isZero();
    }
    return List.copyOf(rows);
  }

  private static String text(Batch batch, int width, int row) {
    return IntStream.range(0, width)
        .mapToObj(
            channel ->
                batch.column(channel).get(row) instanceof Value.OfLong(long value)
                    ? "" + value
                    : "NULL")
        .collect(Collectors.joining(" "));
  }

  /** The ranks are such that few pairs have a lower one on the left, whichever side is left. */
  private List<Row> rows(int count, IntFunction<Long> keys) {
    return IntStream.range(0, count)
        .mapToObj(
            id -> new Row(id, keys.apply(id), random.nextInt(40) == 0 ? random.nextLong(-5, 5) : 0))
        .toList();
  }

  private static Relation values(List<Column> columns, List<Row> rows) {
    return new Relation.Values(
        columns,
        rows.stream()
            .map(
                row ->
                    List.of(
                        new Value.OfLong(row.id()),
                        row.key() == null ? Value.NULL : new Value.OfLong(row.key()),
                        new Value.OfLong(row.rank()),
                        PADDING))
            .toList());
  }

  private static List<Column> columns(int firstId) {
    return List.of(
        new Column(firstId, "id", Type.BIGINT),
        new Column(firstId + 1, "key", Type.BIGINT),
        new Column(firstId + 2, "rank", Type.BIGINT),
        new Column(firstId + 3, "padding", Type.STRING));
  }
}
