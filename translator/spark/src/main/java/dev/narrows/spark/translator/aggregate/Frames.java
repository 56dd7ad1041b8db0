package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import io.substrait.proto.Expression.WindowFunction;
import io.substrait.proto.Expression.WindowFunction.Bound;
import io.substrait.proto.Expression.WindowFunction.BoundsType;
import org.apache.spark.sql.catalyst.expressions.CurrentRow$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.RowFrame$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SpecialFrameBoundary;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.UnboundedFollowing$;
import org.apache.spark.sql.catalyst.expressions.UnboundedPreceding$;
import org.apache.spark.sql.types.DataType;

/** Gives a window call its frame. */
record Frames(Over over) {
  Term bound(WindowFunction.Builder call, DataType type) {
    SpecifiedWindowFrame frame = (SpecifiedWindowFrame) over.window().frameSpecification();
    boolean countsRows = frame.frameType().equals(RowFrame$.MODULE$);
    call.setBoundsType(countsRows ? BoundsType.BOUNDS_TYPE_ROWS : BoundsType.BOUNDS_TYPE_RANGE)
        .setLowerBound(plain(frame.lower(), countsRows))
        .setUpperBound(plain(frame.upper(), countsRows));
    Term bounded = Over.term(call, type);
    return countsRows ? bounded : limit(limit(bounded, frame.lower(), false), frame.upper(), true);
  }

  /** An offset from the key's value is added later, and takes the place of this bound. */
  private static Bound.Builder plain(Expression boundary, boolean countsRows) {
    Bound.Builder bound = Bound.newBuilder();
    if (boundary instanceof UnboundedPreceding$ || boundary instanceof UnboundedFollowing$) {
      return bound.setUnbounded(Bound.Unbounded.getDefaultInstance());
    }
    long offset = countsRows && !(boundary instanceof CurrentRow$) ? rows(boundary) : 0;
    if (offset == 0) {
      return bound.setCurrentRow(Bound.CurrentRow.getDefaultInstance());
    }
    return offset < 0
        ? bound.setPreceding(Bound.Preceding.newBuilder().setOffset(-offset))
        : bound.setFollowing(Bound.Following.newBuilder().setOffset(offset));
  }

  /** Spark fails on an offset that its optimizer has not folded. */
  private static int rows(Expression boundary) {
    Unsupported.when(!(boundary instanceof Literal), "A frame's offset that is not a literal");
    return (Integer) offset(boundary);
  }

  private Term limit(Term call, Expression boundary, boolean isEnd) {
    if (boundary instanceof SpecialFrameBoundary) {
      return call;
    }
    SortOrder order = over.window().orderSpec().head();
    Term key = over.rows().term(order.child());
    Term limit = new RangeLimits(over, order, key).at(boundary, isEnd);
    return over.modify(call, isEnd ? "window_range_end" : "window_range_start", key, limit);
  }

  static Object offset(Expression boundary) {
    return Scope.constant(boundary, "A frame's offset")
        .orElseThrow(() -> Unsupported.of("A frame's offset that is NULL"));
  }
}
