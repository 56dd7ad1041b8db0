package dev.narrows.spark.differential;

import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.verify.PlainValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation$;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** The rows on which a case runs: its own columns, and then {@code g} and {@code id}. */
public record CaseTable(List<Attribute> columns, List<InternalRow> rows) {
  public static final int GROUPS = 12;

  private static final int MOST_ROWS = 500;
  private static final int ROWS_IN_GROUPS = 60;

  public static CaseTable of(ExpressionCase test, SparkSession session, Random random) {
    StructType schema = new StructType();
    List<List<Object>> values = new ArrayList<>();
    for (ExpressionCase.Column column : test.columns()) {
      DataType type = DataType.fromDDL(column.type());
      schema = schema.add("c" + values.size(), type);
      values.add(
          column.values() == null ? new EdgeValues(random).of(type) : listed(column, session));
    }
    double combinations =
        values.stream().mapToDouble(List::size).reduce(1, (left, right) -> left * right);
    List<InternalRow> rows = new ArrayList<>();
    for (int id = 0; id < Math.min(combinations, MOST_ROWS); id++) {
      List<Object> row = new ArrayList<>();
      int rest = id;
      for (List<Object> column : values) {
        row.add(
            column.get(
                combinations > MOST_ROWS ? random.nextInt(column.size()) : rest % column.size()));
        rest /= column.size();
      }
      row.addAll(List.of(0, id));
      rows.add(new GenericInternalRow(row.toArray()));
    }
    return new CaseTable(
        Scala.list(DataTypeUtils.toAttributes(schema.add("g", "int").add("id", "int"))), rows);
  }

  /** Small groups of different sizes, in which values repeat. */
  public CaseTable inGroups(Random random) {
    List<InternalRow> grouped = new ArrayList<>();
    for (int id = 0; id < ROWS_IN_GROUPS; id++) {
      InternalRow row =
          rows.get(random.nextInt(random.nextInt(3) == 0 ? Math.min(4, rows.size()) : rows.size()))
              .copy();
      row.update(columns.size() - 2, random.ints(2, 0, GROUPS).min().orElseThrow());
      row.update(columns.size() - 1, id);
      grouped.add(row);
    }
    return with(grouped);
  }

  public CaseTable groups(int first, int end) {
    return with(
        rows.stream()
            .filter(
                row ->
                    first <= row.getInt(columns.size() - 2) && row.getInt(columns.size() - 2) < end)
            .toList());
  }

  public CaseTable with(List<InternalRow> otherRows) {
    return new CaseTable(columns, otherRows);
  }

  public LocalRelation relation() {
    // Its constructor differs between the versions of Spark, but the rows always come second.
    LocalRelation empty =
        LocalRelation$.MODULE$.fromProduct(Scala.seq(columns), Scala.seq(List.of()));
    Object[] arguments = Scala.list(empty.productIterator().toList()).toArray();
    arguments[1] = Scala.seq(rows);
    return (LocalRelation) empty.makeCopy(arguments);
  }

  public List<Object> show(InternalRow row) {
    return PlainValues.of(
        row, columns.stream().limit(columns.size() - 2).map(Attribute::dataType).toList());
  }

  /** The values are read as with ANSI off, so that one list may have several types. */
  private static List<Object> listed(ExpressionCase.Column column, SparkSession session) {

    Project parsed = (Project) session.sql("SELECT " + column.values()).queryExecution().analyzed();
    List<Object> listed = new ArrayList<>();
    listed.add(null);
    for (NamedExpression value :
        Scala.<NamedExpression>list(((Project) ReplaceExpressions.apply(parsed)).projectList())) {
      Option<String> zone = Option.apply(session.sessionState().conf().sessionLocalTimeZone());
      listed.add(
          new Cast((Expression) value, DataType.fromDDL(column.type()), zone, EvalMode.LEGACY())
              .eval(InternalRow.empty()));
    }
    return listed;
  }
}
