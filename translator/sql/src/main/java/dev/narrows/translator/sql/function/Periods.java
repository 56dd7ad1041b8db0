package dev.narrows.translator.sql.function;

import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** OVERLAPS. */
public final class Periods {
  private Periods() {}

  /**
   * Whether two periods share a moment. Each is two times in either order, or a time and a length.
   * It is NULL where a missing end could change the answer.
   */
  public static RexNode overlaps(List<RexNode> first, List<RexNode> second) {
    if (first.size() != 2 || second.size() != 2) {
      throw Fault.invalid("each side of OVERLAPS is a start and an end, or a start and a length");
    }
    return Timestamps.areInstantsOfSession(Stream.concat(first.stream(), second.stream()).toList())
        ? shareMoment(fromInstant(first), fromInstant(second))
        : shareMoment(first, second);
  }

  /** A length is added to the instant, and not to the wall-clock time. */
  private static List<RexNode> fromInstant(List<RexNode> period) {
    return List.of(Timestamps.instant(period.getFirst(), "OVERLAPS"), period.getLast());
  }

  private static RexNode shareMoment(List<RexNode> first, List<RexNode> second) {
    List<RexNode> times =
        Coercion.unify(
            List.of(first.getFirst(), end(first), second.getFirst(), end(second)), "OVERLAPS");
    if (!DatetimeArithmetic.handles(times.getFirst())) {
      throw Fault.invalid("OVERLAPS needs times, not " + Types.name(times.getFirst().getType()));
    }
    Period one = Period.between(times.get(0), times.get(1));
    Period other = Period.between(times.get(2), times.get(3));
    RexNode bothEnd =
        Logic.or(
            List.of(
                Comparison.EQUAL.apply(one.end(), other.end()),
                Comparison.NOT_EQUAL.apply(one.end(), other.end())));
    return Logic.choose(
        List.of(one.startsAfter(other), other.startsAfter(one)),
        List.of(one.reachesInto(other), other.reachesInto(one), bothEnd));
  }

  private record Period(RexNode start, RexNode end) {
    /** If one of the times is NULL, that is the end. */
    static Period between(RexNode one, RexNode other) {
      RexNode end =
          Logic.choose(
              List.of(
                  Comparison.LESS.apply(one, other), Comparison.GREATER_OR_EQUAL.apply(one, other)),
              List.of(other, one, Literals.nullOf(one.getType())));
      return new Period(Logic.least(List.of(one, other)), end);
    }

    RexNode startsAfter(Period other) {
      return Comparison.GREATER.apply(start, other.start);
    }

    RexNode reachesInto(Period earlier) {
      return Logic.or(
          List.of(
              Comparison.LESS.apply(start, earlier.end), Comparison.LESS.apply(end, earlier.end)));
    }
  }

  private static RexNode end(List<RexNode> period) {
    return Family.of(period.getLast()).isInterval()
        ? Arithmetic.ADD.apply(period.getFirst(), period.getLast())
        : period.getLast();
  }
}
