package dev.narrows.spark.translator.relation;

import com.google.protobuf.Any;
import dev.narrows.extensions.proto.Input;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.PlanScope;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import io.substrait.proto.Expression;
import io.substrait.proto.NamedStruct;
import io.substrait.proto.ReadRel;
import io.substrait.proto.Rel;
import java.math.BigInteger;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.Range;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** The relations without inputs, but for scans of files. */
public final class Sources {
  /** A larger table is sent as an input, which is more compact than literals. */
  private static final long MOST_LITERALS = 20_000;

  private Sources() {}

  public static Rel rows(List<Attribute> columns, List<InternalRow> rows) {
    if ((long) rows.size() * Math.max(1, columns.size()) > MOST_LITERALS) {
      throw new Unsupported("Spark reads a local table of this size");
    }
    List<DataType> types = columns.stream().map(Attribute::dataType).toList();
    ReadRel.Builder read = ReadRel.newBuilder().setBaseSchema(Types.schema(columns));
    return Rel.newBuilder().setRead(read.setVirtualTable(table(rows.iterator(), types))).build();
  }

  static ReadRel.VirtualTable table(Iterator<InternalRow> rows, List<DataType> types) {
    ReadRel.VirtualTable.Builder table = ReadRel.VirtualTable.newBuilder();
    while (rows.hasNext()) {
      var fields = Expression.Nested.Struct.newBuilder();
      Literals.row(rows.next(), types)
          .getFieldsList()
          .forEach(value -> fields.addFieldsBuilder().setLiteral(value));
      table.addExpressions(fields);
    }
    return table.build();
  }

  public static Rel oneRow() {
    return rows(List.of(), List.of(InternalRow.empty()));
  }

  /** Rows that Spark computes, and sends with the plan. */
  public static Rel input(int index, List<Attribute> columns) {
    return input(Input.newBuilder().setIndex(index).build(), Types.schema(columns));
  }

  static Rel input(Input input, NamedStruct columns) {
    ReadRel.Builder read = ReadRel.newBuilder().setBaseSchema(columns);
    read.getExtensionTableBuilder().setDetail(Any.pack(input));
    return Rel.newBuilder().setRead(read).build();
  }

  /** The numbers from the first field of each of an input's rows to its second. */
  public static Rel series(int index, long step, PlanScope plan) {
    List<Attribute> ends = Types.columns(List.of(DataTypes.LongType, DataTypes.LongType));
    List<Term> fields = Rels.fields(ends);
    Rel numbers =
        Rels.unnest(input(index, ends), List.of(series(fields.get(0), fields.get(1), step, plan)));
    return Rels.project(
        numbers, ends.size() + 1, List.of(Terms.field(ends.size(), DataTypes.LongType)));
  }

  /**
   * Spark's generated code overflows on such a range, and gives other rows than its interpreter.
   */
  public static void requireNarrow(Range range) {
    BigInteger span = range.numElements().bigInteger().multiply(BigInteger.valueOf(range.step()));
    Unsupported.when(span.abs().bitLength() >= Long.SIZE, "A range wider than a bigint");
  }

  public static Rel range(Range range, PlanScope plan) {
    requireNarrow(range);
    BigInteger count = range.numElements().bigInteger();
    if (count.signum() <= 0) {
      return rows(Scala.list(range.output()), List.of());
    }
    // The last value fits a long, so the wrapping on the way to it cancels out.
    long last = range.start() + ((count.longValue() - 1) * range.step());
    Term series = series(Literals.of(range.start()), Literals.of(last), range.step(), plan);
    return Rels.unnest(oneRow(), List.of(series));
  }

  private static Term series(Term first, Term last, long step, PlanScope plan) {
    return plan.over(List.of())
        .call(Extension.NARROWS, "generate_series")
        .of(first, last, Literals.of(step))
        .returning(DataTypes.LongType);
  }
}
