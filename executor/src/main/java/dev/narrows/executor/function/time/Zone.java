package dev.narrows.executor.function.time;

import dev.narrows.executor.function.loop.Failures;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A time zone as a table of periods, each with one offset from UTC. An index leads from a time to
 * the period at the start of its stretch of 97 days, so a lookup takes a step or two. The table
 * ends in 2500: the rules then go by the calendar alone, which repeats every 400 years.
 */
public final class Zone {
  private static final long FIRST = LocalDate.of(1800, 1, 1).toEpochDay() * Ticks.SECONDS_PER_DAY;
  private static final long END = LocalDate.of(2500, 1, 1).toEpochDay() * Ticks.SECONDS_PER_DAY;
  private static final long CYCLE = 146_097 * Ticks.SECONDS_PER_DAY;
  private static final int STRETCH_BITS = 23;

  private static final Map<ZoneId, Zone> REGIONS = new ConcurrentHashMap<>();

  public static final Zone UTC = new Zone(ZoneOffset.UTC);

  /** Null if the rules are not those that this JVM has for any name. */
  private final @Nullable ZoneId id;

  /** The second at which each period ends. */
  private final long[] ends;

  private final int[] offsets;
  private final boolean[] isDaylight;
  private final char[] periodOfStretch;

  private Zone(ZoneId id) {
    this(id, id.getRules());
  }

  private Zone(@Nullable ZoneId id, ZoneRules rules) {
    this.id = id;
    List<Instant> starts = new ArrayList<>(List.of(Instant.ofEpochSecond(FIRST)));
    for (ZoneOffsetTransition next = rules.nextTransition(starts.getLast());
        next != null && next.toEpochSecond() < END + Ticks.SECONDS_PER_DAY;
        next = rules.nextTransition(starts.getLast())) {
      if (!next.getInstant().isAfter(starts.getLast())) {
        throw new IllegalArgumentException("The changes are out of order");
      }
      starts.add(next.getInstant());
    }
    int count = starts.size();
    ends = new long[count];
    offsets = new int[count];
    isDaylight = new boolean[count];
    for (int period = 0; period < count; period++) {
      ends[period] = period + 1 < count ? starts.get(period + 1).getEpochSecond() : Long.MAX_VALUE;
      offsets[period] = rules.getOffset(starts.get(period)).getTotalSeconds();
      isDaylight[period] = rules.isDaylightSavings(starts.get(period));
    }
    periodOfStretch = new char[count == 1 ? 0 : (int) ((END - FIRST) >> STRETCH_BITS) + 1];
    for (int stretch = 1; stretch < periodOfStretch.length; stretch++) {
      long start = FIRST + ((long) stretch << STRETCH_BITS);
      periodOfStretch[stretch] = (char) periodFrom(periodOfStretch[stretch - 1], start);
    }
  }

  public static Zone of(ZoneId id) {
    return id instanceof ZoneOffset ? new Zone(id) : REGIONS.computeIfAbsent(id, Zone::new);
  }

  /** A zone with the rules of another JVM, and so without a name. */
  public static Zone of(ZoneRules rules) {
    return new Zone(null, rules);
  }

  /** In seconds east of Greenwich, at an instant in seconds since 1970. */
  public int offsetAt(long instant) {
    return offsets[periodAt(withinTable(instant))];
  }

  boolean isDaylightAt(long instant) {
    return isDaylight[periodAt(withinTable(instant))];
  }

  /**
   * The offset of a wall-clock time. As in PostgreSQL, a time that the clocks skip has the offset
   * from before they change, and a time that comes twice has the one from after.
   */
  int offsetOfLocal(long local) {
    long second = withinTable(local);
    int period = periodAt(second - Ticks.SECONDS_PER_DAY);
    while (period + 1 < ends.length && ends[period] + offsets[period + 1] <= second) {
      period++;
    }
    return offsets[period];
  }

  /** The same as java.time has it: a time that comes twice also has the offset from before. */
  public int earlierOffsetOfLocal(long local) {
    return offsets[earlierPeriodOf(withinTable(local))];
  }

  /** The first instant at which the clocks show this time, or jump over it. */
  public long firstInstantFrom(long local) {
    long second = withinTable(local);
    int period = earlierPeriodOf(second);
    return Math.min(second - offsets[period], ends[period]) + (local - second);
  }

  public Optional<ZoneId> id() {
    return Optional.ofNullable(id);
  }

  /** The wall-clock time of an instant. */
  long toLocal(long instant, Ticks ticks, Failures failures) {
    return isUtc()
        ? instant
        : ticks.plusSeconds(instant, offsetAt(ticks.second(instant)), failures);
  }

  long toInstant(long local, Ticks ticks, Failures failures) {
    return ticks.plusSeconds(local, -offsetOfLocal(ticks.second(local)), failures);
  }

  /** Of a time that comes twice, the one with the same offset as another instant has. */
  long toInstantLike(long other, long local, Ticks ticks, Failures failures) {
    if (isUtc()) {
      return local;
    }
    int offset = offsetAt(ticks.second(other));
    return offsetAt(ticks.second(local) - offset) == offset
        ? ticks.plusSeconds(local, -offset, failures)
        : toInstant(local, ticks, failures);
  }

  boolean isUtc() {
    return ends.length == 1 && offsets[0] == 0;
  }

  /** Such as EST or EDT. It is slow to find. */
  String abbreviation(boolean daylight) {
    return TimeZone.getTimeZone(id().orElseThrow())
        .getDisplayName(daylight, TimeZone.SHORT, Locale.US);
  }

  private int earlierPeriodOf(long local) {
    int period = periodAt(local - Ticks.SECONDS_PER_DAY);
    while (period + 1 < ends.length
        && ends[period] + Math.max(offsets[period], offsets[period + 1]) <= local) {
      period++;
    }
    return period;
  }

  private int periodAt(long second) {
    if (ends.length == 1 || second < FIRST) {
      return 0;
    }
    return periodFrom(periodOfStretch[(int) ((second - FIRST) >> STRETCH_BITS)], second);
  }

  private int periodFrom(int first, long second) {
    int period = first;
    while (ends[period] <= second) {
      period++;
    }
    return period;
  }

  private static long withinTable(long second) {
    return second < END ? Math.max(second, FIRST) : END - CYCLE + (second - END) % CYCLE;
  }
}
