package dev.narrows.executor;

import com.google.common.html.HtmlEscapers;
import dev.narrows.executor.profile.QueryProfile;

/** What each operator of a run gave and took, for people to read. */
public final class Analysis {
  private final QueryProfile profile;

  Analysis(QueryProfile profile) {
    this.profile = profile;
  }

  /** The plan as a tree for a terminal. */
  public String text() {
    return PlanningThread.call(() -> lines(profile.root(), 0));
  }

  /** One page that needs no other file. */
  public String html() {
    return "<!DOCTYPE html><meta charset=\"utf-8\"><pre>%s</pre>"
        .formatted(HtmlEscapers.htmlEscaper().escape(text()));
  }

  private static String lines(QueryProfile.Operator operator, int depth) {
    StringBuilder text = new StringBuilder("  ".repeat(depth));
    text.append(operator.relation().getClass().getSimpleName());
    text.append("  ").append(operator.rows()).append(" rows\n");
    operator.inputs().forEach(input -> text.append(lines(input, depth + 1)));
    return text.toString();
  }
}
