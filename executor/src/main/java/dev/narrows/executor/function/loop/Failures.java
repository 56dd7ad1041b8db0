package dev.narrows.executor.function.loop;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a method mark its row as failed and return as usual. The loop then raises an error or makes
 * the row NULL, so one method serves both forms and no row pays for an exception.
 */
public final class Failures {
  /** Our own option, by which every failure that would be an error gives NULL. */
  public static final String ON_ERROR = "on_error: ERROR, NULL";

  /** For a function that marks a row only to make it NULL. */
  public static final String NEVER_FAILS = "on_error: NULL";

  private static final int MAX_SHOWN = 100;

  private final Binding binding;
  private final Reaction[] reactions;
  private final VectorBuffer buffer;
  private FlatVector[] arguments = {};
  private int size;
  private boolean @Nullable [] nulls;
  private boolean ownsNulls;
  private @Nullable Failure marked;

  public Failures(KernelContext context) {
    binding = context.binding();
    buffer = new VectorBuffer(context.memory());

    Failure[] failures = Failure.values();
    reactions = new Reaction[failures.length];
    for (int index = 0; index < failures.length; index++) {
      String chosen = binding.options().getOrDefault(failures[index].option, "ERROR");
      reactions[index] = reaction(failures[index], chosen);
    }
  }

  /** Marks the current row, unless the call asks for a value instead, which the method returns. */
  @SuppressWarnings("EnumOrdinal")
  public Reaction mark(Failure failure) {
    Reaction reaction = reactions[failure.ordinal()];
    if (marked == null && (reaction == Reaction.ERROR || reaction == Reaction.NULL)) {
      marked = failure;
    }
    return reaction;
  }

  /** Marks the current row, and gives the method something to return. */
  public long fail(Failure failure) {
    mark(failure);
    return 0;
  }

  /** Makes the current row NULL, whatever the method returns. */
  public void giveNull() {
    mark(Failure.NO_RESULT);
  }

  public void start(FlatVector[] newArguments, boolean @Nullable [] argumentNulls, int newSize) {
    arguments = newArguments;
    nulls = argumentNulls;
    ownsNulls = false;
    size = newSize;
    marked = null;
  }

  public boolean isMarked() {
    return marked != null;
  }

  /** Raises the error of the marked row, or makes it NULL. */
  @SuppressWarnings("EnumOrdinal")
  public void settle(int row) {
    Failure failure = Objects.requireNonNull(marked);
    marked = null;
    if (reactions[failure.ordinal()] == Reaction.ERROR) {
      throw new QueryException(failure.code, failure.message + " in " + describe(row));
    }
    boolean[] own = buffer.nulls(size);
    if (nulls == null) {
      Arrays.fill(own, 0, size, false);
    } else if (!ownsNulls) {
      System.arraycopy(nulls, 0, own, 0, size);
    }
    own[row] = true;
    nulls = own;
    ownsNulls = true;
  }

  /** The rows with a NULL argument, and those that a failure made NULL. */
  public boolean @Nullable [] nulls() {
    return nulls;
  }

  /** Older plans write NONE for NULL, and NAN also for integers, which have no such value. */
  private Reaction reaction(Failure failure, String chosen) {
    boolean hasNan = binding.resultType().physical() == PhysicalType.DOUBLE;
    boolean givesNull =
        failure == Failure.NO_RESULT
            || (chosen.equals("ERROR") && binding.nullOnFailure() && failure != Failure.UNSETTLED)
            || chosen.equals("NONE")
            || (chosen.equals("NAN") && !hasNan);
    return givesNull ? Reaction.NULL : Reaction.valueOf(chosen);
  }

  private String describe(int row) {
    String values =
        IntStream.range(0, arguments.length)
            .mapToObj(index -> show(binding.argumentType(index), arguments[index].get(row)))
            .collect(Collectors.joining(", "));
    return binding.name().equals("cast")
        ? "cast(" + values + " as " + binding.resultType() + ")"
        : binding.name() + "(" + values + "), of type " + binding.resultType();
  }

  private static String show(Type type, Value value) {
    String text = TextForms.format(type, value);
    if (text.codePointCount(0, text.length()) > MAX_SHOWN) {
      text = text.substring(0, text.offsetByCodePoints(0, MAX_SHOWN)) + "...";
    }
    return type.equals(Type.STRING) ? "'" + text + "'" : text;
  }
}
