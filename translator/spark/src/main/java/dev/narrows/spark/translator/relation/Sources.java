package dev.narrows.spark.translator.relation;

import com.google.protobuf.Any;
import dev.narrows.extensions.proto.Input;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.PlanScope;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import io.substrait.proto.Expression;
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
    ReadRel.Builder read = ReadRel.newBuilder().setBaseSchema(Types.schema(columns));
    read.getExtensionTableBuilder().setDetail(Any.pack(Input.newBuilder().setIndex(index).build()));
    return Rel.newBuilder().setRead(read).build();
  }

  public static Rel range(Range range, PlanScope plan) {
    BigInteger count = range.numElements().bigInteger();
    if (count.signum() <= 0) {
      return rows(Scala.list(range.output()), List.of());
    }
    // The last value fits a long, so the wrapping on the way to it cancels out.
    long last = range.start() + ((count.longValue() - 1) * range.step());
    Term series =
        plan.over(List.of())
            .call(Extension.NARROWS, "generate_series")
            .of(Literals.of(range.start()), Literals.of(last), Literals.of(range.step()))
            .returning(DataTypes.LongType);
    return Rels.unnest(oneRow(), List.of(series));
  }
}
