package dev.narrows.executor.profile.report;

import java.util.List;

/** Draws a report's plan as SVG: a box for each entry, and an edge up to its consumer. */
final class Drawing {
  /** The styles of heat run from 0 to this. */
  static final int HOTTEST = 4;

  private static final int BOX_WIDTH = 288;
  private static final int BOX_HEIGHT = 98;
  private static final int COLUMN_GAP = 24;
  private static final int LEVEL_GAP = 46;
  private static final int MARGIN = 24;
  private static final int WIDEST_EDGE = 14;

  // As many characters as a box has room for, in the fonts of the style sheet.
  private static final int TITLE_LENGTH = 27;
  private static final int LINE_LENGTH = 40;

  private final List<Entry> entries;
  private final Grid grid;
  private final long mostRows;
  private final double largestShare;

  Drawing(List<Entry> entries) {
    this.entries = entries;
    grid = new Grid(entries);
    mostRows = entries.stream().mapToLong(Entry::rows).max().orElseThrow();
    largestShare = entries.stream().mapToDouble(Entry::share).max().orElseThrow();
  }

  int width() {
    return 2 * MARGIN + grid.columnCount() * (BOX_WIDTH + COLUMN_GAP) - COLUMN_GAP;
  }

  int height() {
    return 2 * MARGIN + grid.levelCount() * (BOX_HEIGHT + LEVEL_GAP) - LEVEL_GAP;
  }

  /**
   * By its time beside the costliest entry's, so that something stands out in a plan of any size.
   */
  String heat(Entry entry) {
    if (!entry.ran()) {
      return "idle";
    }
    return "heat" + Math.min(HOTTEST, (int) ((HOTTEST + 1) * entry.share() / largestShare));
  }

  void addTo(Markup page) {
    page.add(
        """
        <svg id="plan" width="%1$s" height="%2$s" viewBox="0 0 %1$s %2$s">
        <clipPath id="inside"><rect width="%3$s" height="%4$s"/></clipPath>
        <g id="shapes">
        """,
        width(), height(), BOX_WIDTH - 4, BOX_HEIGHT);
    for (Entry entry : entries) {
      entry.inputs().forEach(input -> addEdge(page, entries.get(input), entry));
    }
    entries.forEach(entry -> addBox(page, entry));
    page.add("</g></svg>\n");
  }

  private void addEdge(Markup page, Entry input, Entry consumer) {
    int start = left(input) + BOX_WIDTH / 2;
    int bottom = top(consumer) + BOX_HEIGHT;
    boolean isStraight = left(input) == left(consumer);
    int end = isStraight ? start : left(consumer) + BOX_WIDTH - 2 * WIDEST_EDGE;
    double weight = Math.sqrt((double) input.rows() / Math.max(1, mostRows));
    String path =
        "M" + start + " " + top(input) + "V" + (bottom + LEVEL_GAP / 3) + "H" + end + "V" + bottom;
    // The hairline keeps a thin edge in sight at any zoom.
    page.add(
        """
        <g class="edge %s"><path stroke-width="%s" d="%3$s"/><path class="hairline" d="%3$s"/></g>
        """,
        input.ran() ? "" : "idle", 1 + Math.round(10 * (WIDEST_EDGE - 1) * weight) / 10.0, path);
    page.add(
        "<text class=\"flow\" x=\"%s\" y=\"%s\">%s</text>\n",
        start - WIDEST_EDGE,
        top(input) - 7,
        (input.role() + " " + (input.ran() ? Units.number(input.rows()) : "")).strip());
  }

  private void addBox(Markup page, Entry entry) {
    page.add(
        """
        <a class="operator %s" href="#operator-%s"><g transform="translate(%s %s)">
        <title>%s</title><rect class="box" width="%s" height="%s" rx="7"/>
        <g clip-path="url(#inside)">
        <text class="title" x="10" y="20">%s</text>
        <text class="title share" x="%s" y="20">%s</text>
        <text class="aside" x="10" y="37">%s</text>
        <text x="10" y="54">%s</text>
        <text x="10" y="71">%s</text>
        <text class="aside" x="10" y="88">%s</text>
        </g></g></a>
        """,
        heat(entry),
        entry.number(),
        left(entry),
        top(entry),
        entry.title(),
        BOX_WIDTH,
        BOX_HEIGHT,
        Units.shortened(entry.title(), TITLE_LENGTH),
        BOX_WIDTH - 10,
        entry.ran() ? Figure.SHARE.of(entry) : "",
        Units.shortened(entry.detail(), LINE_LENGTH),
        rows(entry),
        cost(entry),
        entry.remarks().isEmpty() ? "" : Units.shortened(entry.remarks().getFirst(), LINE_LENGTH));
  }

  private static String rows(Entry entry) {
    String estimate = "est. " + Figure.ESTIMATE.of(entry);
    return entry.ran() ? Units.count(entry.rows(), "row") + ", " + estimate : estimate;
  }

  private static String cost(Entry entry) {
    if (!entry.ran()) {
      return "";
    }
    return Figure.TIME.of(entry)
        + (entry.work().peakMemoryBytes() > 0 ? ", " + Figure.MEMORY.of(entry) : "")
        + (entry.work().spilledBytes() > 0 ? ", spilled " + Figure.SPILL.of(entry) : "");
  }

  private int left(Entry entry) {
    return MARGIN + grid.column(entry.number()) * (BOX_WIDTH + COLUMN_GAP);
  }

  private int top(Entry entry) {
    return MARGIN + grid.level(entry.number()) * (BOX_HEIGHT + LEVEL_GAP);
  }
}
