package dev.narrows.executor.format.text;

import dev.narrows.executor.function.time.Ticks;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Builds dates, times or timestamps. One that has no zone but needs one is taken as UTC. */
final class TimesBuilder extends CellBuilder.Longs {
  private static final long NANOSECONDS_PER_DAY = TimeUnit.DAYS.toNanos(1);

  private final TimeCell cell = new TimeCell();
  private final Spelling.@Nullable DateOrder order;
  private final boolean hasDate;
  private final boolean takesZone;
  private final long nanosecondsPerTick;
  private final long ticksPerDay;

  TimesBuilder(Type type, Spelling.@Nullable DateOrder order, MemoryBudget memory) {
    super(memory);
    this.order = order;
    hasDate = !(type instanceof Type.Time);
    takesZone = type instanceof Type.Timestamp timestamp && timestamp.zoned();
    nanosecondsPerTick =
        type.equals(Type.DATE)
            ? NANOSECONDS_PER_DAY
            : Math.powExact(10L, 9 - Ticks.precisionOf(type));
    ticksPerDay = NANOSECONDS_PER_DAY / nanosecondsPerTick;
  }

  @Override
  public boolean add(char[] text, int from, int to) {
    if (!cell.parse(text, from, to)
        || hasDate == (cell.layout == TimeCell.Layout.NONE)
        || (cell.hasZone && !takesZone)) {
      return false;
    }
    long day = hasDate ? cell.epochDay(order) : 0;
    long ticks = cell.hasTime ? cell.nanoseconds / nanosecondsPerTick : 0;
    if (day == TimeCell.NO_DAY || ticks * nanosecondsPerTick != cell.nanoseconds) {
      return false;
    }
    try {
      addLong(Math.addExact(Math.multiplyExact(day, ticksPerDay), ticks));
      return true;
    } catch (ArithmeticException _) {
      return false;
    }
  }
}
