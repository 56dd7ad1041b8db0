package dev.narrows.executor.profile.report;

import com.google.common.html.HtmlEscapers;
import java.util.Arrays;

/**
 * HTML or SVG that is being written. Whatever is put into a template is escaped, and so is text.
 */
final class Markup {
  private final StringBuilder source = new StringBuilder();

  /** Each {@code %s} of the template, which is ours, stands in an element or a quoted attribute. */
  @SuppressWarnings("AnnotateFormatMethod") // All values become strings first.
  void add(String template, Object... values) {
    Object[] escaped =
        Arrays.stream(values)
            .map(String::valueOf)
            .map(HtmlEscapers.htmlEscaper()::escape)
            .toArray();
    source.append(template.formatted(escaped));
  }

  /** An element that holds a style sheet or a script of ours, as it stands. */
  void addCode(String tag, String code) {
    source.append("<%s>%s</%s>\n".formatted(tag, code, tag));
  }

  @Override
  public String toString() {
    return source.toString();
  }
}
