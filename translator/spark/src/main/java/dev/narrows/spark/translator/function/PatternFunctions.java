package dev.narrows.spark.translator.function;

import dev.narrows.extensions.SparkPatterns;
import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.DateFormatClass;
import org.apache.spark.sql.catalyst.expressions.FromUnixTime;
import org.apache.spark.sql.catalyst.expressions.GetTimestamp;
import org.apache.spark.sql.catalyst.expressions.TimestampFormatterHelper;
import org.apache.spark.sql.catalyst.expressions.ToTimestamp;
import org.apache.spark.sql.catalyst.expressions.ToUnixTimestamp;
import org.apache.spark.sql.catalyst.expressions.UnixTimestamp;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.StringType;

/** Reads and writes timestamps by datetime patterns, under Spark's parser policy. */
final class PatternFunctions {
  private static final String POLICY = "parser_policy";
  private static final String LEGACY = "LEGACY";

  private PatternFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(
            DateFormatClass.class,
            (format, scope) -> write(scope.term(format.left()), format, scope))
        .add(FromUnixTime.class, PatternFunctions::writeSeconds)
        .add(GetTimestamp.class, (parse, scope) -> read(parse, parse.dataType(), scope))
        .add(UnixTimestamp.class, PatternFunctions::readSeconds)
        .add(ToUnixTimestamp.class, PatternFunctions::readSeconds);
  }

  /** The cast of a date to a string, which alone of the casts goes by the parser policy. */
  static Term dateText(Term date, DataType type, Scope scope) {
    if (!policy().equals(LEGACY)) {
      return scope.call(Extension.SPARK_TIME, "spark_date_to_text").of(date).returning(type);
    }
    Term zone = TimeZones.utc();
    Term midnight = TimeCasts.startOfDay(date, zone, DataTypes.TimestampType, Mode.ANSI, scope);
    return write(midnight, Literals.of("yyyy-MM-dd"), zone, type, scope);
  }

  private static Term writeSeconds(FromUnixTime format, Scope scope) {
    Term seconds = scope.term(format.sec());
    Term micros = TimeCounts.times(seconds, TimeCounts.SECOND, TimeCounts.Overflow.SILENT, scope);
    return write(TimeCounts.as(DataTypes.TimestampType, micros, scope), format, scope);
  }

  private static Term write(Term timestamp, TimestampFormatterHelper format, Scope scope) {
    Term zone = TimeZones.of(format.zoneId());
    return write(timestamp, pattern(format, scope), zone, DataTypes.StringType, scope);
  }

  static Term write(Term timestamp, Term pattern, Term zone, DataType type, Scope scope) {
    return scope
        .call(Extension.SPARK_TIME, "spark_date_format")
        .option(POLICY, policy())
        .of(timestamp, pattern, zone)
        .returning(type);
  }

  /** Unlike unix_seconds, this rounds toward 1970. */
  private static Term readSeconds(ToTimestamp parse, Scope scope) {
    Term micros = TimeCounts.of(read(parse, DataTypes.TimestampType, scope), scope);
    return TimeCounts.over(micros, TimeCounts.SECOND, scope);
  }

  /** The pattern matters only to a string. */
  private static Term read(ToTimestamp parse, DataType type, Scope scope) {
    Term value = scope.term(parse.left());
    if (value.type() instanceof DateType) {
      return TimeCasts.startOfDay(value, TimeZones.of(parse.zoneId()), type, Mode.ANSI, scope);
    }
    if (!(value.type() instanceof StringType)) {
      return TimeCounts.as(type, TimeCounts.of(value, scope), scope);
    }

    return DateFunctions.validating("spark_to_timestamp", parse.failOnError(), scope)
        .option(POLICY, policy(parse))
        .of(value, pattern(parse, scope), TimeZones.showing(type, parse))
        .returning(type);
  }

  /** Spark checks a constant pattern before it sees any row. */
  private static Term pattern(TimestampFormatterHelper format, Scope scope) {
    try {
      format.formatterOption();
    } catch (RuntimeException invalid) {
      throw Unsupported.of("A datetime pattern that Spark rejects");
    }
    if (format.formatString().foldable()) {
      boolean isLegacy = policy(format).equals(LEGACY);
      Optional<String> letter =
          Scope.constant(format.formatString(), "A pattern")
              .flatMap(
                  text ->
                      SparkPatterns.unportableLetter(
                          text.toString(), isLegacy, format.isParsing()));
      if (letter.isPresent()) {
        throw Unsupported.of(
            "The letter "
                + letter.get()
                + " in a datetime pattern, whose meaning varies with the version of Java,");
      }
    }
    return scope.term(format.formatString());
  }

  /** The legacy parser is older than timestamps without a zone, and never reads them. */
  private static String policy(TimestampFormatterHelper format) {
    return format.forTimestampNTZ() && policy().equals(LEGACY) ? "CORRECTED" : policy();
  }

  private static String policy() {
    return SQLConf.get().legacyTimeParserPolicy().toString();
  }
}
