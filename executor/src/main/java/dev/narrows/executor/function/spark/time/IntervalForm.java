package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.generator.ScalarFunction;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** As a setting, the text of the intervals whose first and last fields the call names. */
final class IntervalForm {
  private static final String SIGN = "([+|-]?)";
  private static final int FIRST_FIELD_GROUP = 3;

  private final List<IntervalField> fields;
  private final String qualifier;
  private final Matcher bare;
  private final Matcher literal;

  private IntervalForm(IntervalField first, IntervalField last) {
    fields = List.copyOf(EnumSet.range(first, last));
    qualifier = first == last ? first.name() : first + " TO " + last;
    StringBuilder body = new StringBuilder(SIGN + "(" + first.leadingDigits + ")");
    for (IntervalField field : fields.subList(1, fields.size())) {
      body.append(field.separator).append(field == IntervalField.MONTH ? "(\\d+)" : "(\\d\\d?)");
    }
    body.append(last == IntervalField.SECOND ? "(?:\\.(\\d{1,9}))?" : "");
    String words = qualifier.replace(" ", "\\s+");
    bare = Pattern.compile("()" + body).matcher("");
    literal = Pattern.compile("(?i)INTERVAL\\s+" + SIGN + "'" + body + "'\\s+" + words).matcher("");
  }

  static IntervalForm of(Binding binding) {
    IntervalField first = binding.enumeration(0, IntervalField.class);
    IntervalField last = binding.enumeration(1, IntervalField.class);
    if (first.compareTo(last) > 0
        || (first.compareTo(IntervalField.DAY) < 0) != (last.compareTo(IntervalField.DAY) < 0)) {
      throw QueryException.unsupported("An interval of " + first + " to " + last);
    }
    return new IntervalForm(first, last);
  }

  @ScalarFunction({
    "spark_interval_to_text[*](interval_year) -> string",
    "spark_interval_to_text[*](interval_day) -> string"
  })
  static void toText(long interval, IntervalForm form, TextWriter writer) {
    writer.append(interval < 0 ? "INTERVAL '-" : "INTERVAL '");
    long rest = interval;
    for (IntervalField field : form.fields) {
      writer.append(field == form.fields.getFirst() ? "" : field.separator);
      int width = field.compareTo(IntervalField.HOUR) >= 0 ? 2 : 1;
      Digits.write(Math.abs(rest / field.size), width, writer);
      rest %= field.size;
    }
    if (form.fields.getLast() == IntervalField.SECOND) {
      Digits.writeFraction(Math.abs(rest), writer);
    }
    writer.append("' ");
    writer.append(form.qualifier);
  }

  /** Takes the fields alone, or a whole literal of SQL. */
  @ScalarFunction(
      value = {
        "spark_text_to_interval[*](string) -> interval_year",
        "spark_text_to_interval[*](string) -> interval_day"
      },
      options = Failures.ON_ERROR)
  static long ofText(Text text, IntervalForm form, LongRange range, Failures failures) {
    String trimmed = Cursor.trim(text).toString();
    Matcher match = form.bare.reset(trimmed).matches() ? form.bare : form.literal.reset(trimmed);
    if (match == form.literal && !match.matches()) {
      return failures.fail(Failure.MALFORMED);
    }
    try {
      return range.fit(form.value(match, failures), failures);
    } catch (NumberFormatException | ArithmeticException _) {
      return failures.fail(Failure.OVERFLOW);
    }
  }

  private long value(Matcher match, Failures failures) {
    int sign = match.group(1).equals("-") == match.group(2).equals("-") ? 1 : -1;
    long total = 0;
    for (int index = 0; index < fields.size(); index++) {
      IntervalField field = fields.get(index);
      long count = Long.parseLong(match.group(FIRST_FIELD_GROUP + index));
      if (index > 0 && count >= field.base) {
        return failures.fail(Failure.OVERFLOW);
      }
      // Spark checks no overflow of a single field, unless it is the seconds.
      boolean wraps = fields.size() == 1 && field != IntervalField.SECOND;
      long amount =
          wraps ? sign * count * field.size : Math.multiplyExact(sign * count, field.size);
      total = Math.addExact(total, amount);
    }
    String fraction =
        fields.getLast() == IntervalField.SECOND ? match.group(match.groupCount()) : null;
    if (fraction == null) {
      return total;
    }
    long micros = Long.parseLong((fraction + "00000").substring(0, Micros.DIGITS));
    // Of seconds alone, Spark gives the fraction the sign of the whole ones, so -0.5 is positive.
    return Math.addExact(total, fields.size() == 1 && total == 0 ? micros : sign * micros);
  }
}
