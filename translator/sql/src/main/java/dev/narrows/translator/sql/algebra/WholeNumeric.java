package dev.narrows.translator.sql.algebra;

import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.sql.type.BasicSqlType;
import org.apache.calcite.sql.type.SqlTypeName;

/** The class of {@link Types#WHOLE_NUMERIC}, which Calcite and Isthmus take for a bigint. */
final class WholeNumeric extends BasicSqlType {
  WholeNumeric(boolean nullable) {
    super(RelDataTypeSystem.DEFAULT, SqlTypeName.BIGINT, nullable);
  }

  /** Calcite tells types apart by this name. */
  @Override
  protected void generateTypeString(StringBuilder name, boolean withDetail) {
    name.append("WHOLE_NUMERIC");
  }
}
