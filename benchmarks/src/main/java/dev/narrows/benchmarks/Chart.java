package dev.narrows.benchmarks;

import com.google.common.xml.XmlEscapers;
import com.google.errorprone.annotations.FormatMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The ratios of whole suites as bars, in SVG. Each has a mark at its floor. */
final class Chart {
  private static final int WIDTH = 860;
  private static final int LABELS_WIDTH = 380;
  private static final int LONGEST_BAR = 410;
  private static final int LINE_HEIGHT = 24;

  record Bar(String title, double ratio, double floor) {}

  private record Group(String title, List<Bar> bars) {}

  private final List<Group> groups = new ArrayList<>();

  void add(String title, List<Bar> bars) {
    if (!bars.isEmpty()) {
      groups.add(new Group(title, bars));
    }
  }

  String svg() {
    double greatest =
        groups.stream()
            .flatMap(group -> group.bars().stream())
            .mapToDouble(bar -> Math.max(bar.ratio(), bar.floor()))
            .max()
            .orElse(1);
    StringBuilder shapes = new StringBuilder();
    int y = LINE_HEIGHT;
    shapes.append(
        text(12, y, "normal", "How many times faster Narrows is. A black mark is the aim."));
    for (Group group : groups) {
      y += LINE_HEIGHT * 3 / 2;
      shapes.append(text(12, y, "bold", group.title()));
      for (Bar bar : group.bars()) {
        y += LINE_HEIGHT;
        shapes.append(draw(bar, y, LONGEST_BAR / greatest));
      }
    }
    return format(
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" font-family="sans-serif" font-size="13">
        <rect width="100%%" height="100%%" fill="white"/>
        %s</svg>
        """,
        WIDTH, y + LINE_HEIGHT, shapes);
  }

  private static String draw(Bar bar, int y, double scale) {
    double end = LABELS_WIDTH + scale * Math.max(bar.ratio(), bar.floor());
    String colour = bar.ratio() >= bar.floor() ? "#4a90c2" : "#e0a040";
    return text(12, y, "normal", bar.title())
        + box(LABELS_WIDTH, y - 13, scale * bar.ratio(), 16, colour)
        + box(LABELS_WIDTH + scale * bar.floor() - 1, y - 16, 2, 22, "black")
        + text(end + 8, y, "bold", format("%.2fx", bar.ratio()));
  }

  private static String box(double x, int y, double width, int height, String colour) {
    return format(
        "<rect x='%.1f' y='%s' width='%.1f' height='%s' fill='%s'/>\n",
        x, y, width, height, colour);
  }

  private static String text(double x, int y, String weight, String words) {
    return format(
        "<text x='%.1f' y='%s' font-weight='%s'>%s</text>\n",
        x, y, weight, XmlEscapers.xmlContentEscaper().escape(words));
  }

  @FormatMethod
  private static String format(String template, Object... values) {
    return String.format(Locale.ROOT, template, values);
  }
}
