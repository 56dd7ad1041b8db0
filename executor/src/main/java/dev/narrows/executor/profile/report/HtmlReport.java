package dev.narrows.executor.profile.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;

/**
 * Writes a report as one page. Its style sheet and script are the same for all plans, and its
 * policy lets the browser use those two and fetch nothing.
 */
public final class HtmlReport {
  private static final String STYLE = resource("report.css");
  private static final String SCRIPT = resource("report.js");

  private final Report report;
  private final Drawing drawing;
  private final Markup page = new Markup();

  private HtmlReport(Report report) {
    this.report = report;
    drawing = new Drawing(report.entries());
  }

  public static String write(Report report) {
    HtmlReport writer = new HtmlReport(report);
    writer.addHead();
    writer.addSummary();
    writer.addRanking();
    writer.addPlan();
    writer.addDetails();
    writer.page.addCode("script", SCRIPT);
    writer.page.add("</body>\n</html>\n");
    return writer.page.toString();
  }

  private void addHead() {
    page.add(
        """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'sha256-%s'; script-src 'sha256-%s'">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>Narrows: EXPLAIN ANALYZE</title>
        """,
        digest(STYLE), digest(SCRIPT));
    page.addCode("style", STYLE);
    page.add("</head>\n<body>\n");
  }

  private void addSummary() {
    page.add("<header>\n<h1>EXPLAIN ANALYZE</h1>\n<dl>\n");
    report.totals().forEach(total -> addTerm(total.name(), total.value()));
    page.add("</dl>\n");
    if (!report.notices().isEmpty()) {
      page.add("<pre>%s</pre>\n", String.join("\n", report.notices()));
    }
    page.add("</header>\n");
  }

  private void addRanking() {
    page.add("<nav>\n<h2>Operators by their own time</h2>\n<ol>\n");
    for (Entry entry : report.byCost()) {
      page.add(
          """
          <li><a class="%s" href="#operator-%s"><span class="name">%s</span>
          <span>%s</span><b>%s</b></a></li>
          """,
          drawing.heat(entry),
          entry.number(),
          entry.title(),
          Figure.TIME.of(entry),
          Figure.SHARE.of(entry));
    }
    page.add("</ol>\n</nav>\n");
  }

  private void addPlan() {
    page.add(
        """
        <main>
        <div id="tools">
        <button id="smaller" aria-label="Zoom out">−</button>
        <button id="larger" aria-label="Zoom in">+</button>
        <button id="whole">Whole plan</button>
        <span>Rows flow up, and a wider edge has more. Own time: least</span>
        """);
    for (int heat = 0; heat <= Drawing.HOTTEST; heat++) {
      page.add("<i class=\"heat%s\"></i>", heat);
    }
    page.add("<span>most</span>\n</div>\n<div id=\"view\">\n");
    drawing.addTo(page);
    page.add(
        """
        </div>
        <svg id="map" viewBox="0 0 %s %s" preserveAspectRatio="none" aria-hidden="true">
        <use href="#shapes"/><rect id="seen"/></svg>
        </main>
        """,
        drawing.width(), drawing.height());
  }

  private void addDetails() {
    page.add("<aside>\n");
    for (Entry entry : report.entries()) {
      page.add("<section id=\"operator-%s\">\n<h2>%s</h2>\n<dl>\n", entry.number(), entry.title());
      for (Figure figure : Figure.values()) {
        addTerm(figure.label(), figure.of(entry));
      }
      page.add("</dl>\n");
      entry.remarks().forEach(remark -> page.add("<p>%s</p>\n", remark));
      page.add("<code>%s</code>\n</section>\n", entry.description());
    }
    page.add("</aside>\n");
  }

  private void addTerm(String name, String value) {
    page.add("<div><dt>%s</dt><dd>%s</dd></div>\n", name, value);
  }

  private static String digest(String code) {
    return Base64.getEncoder().encodeToString(Hashing.sha256().hashString(code, UTF_8).asBytes());
  }

  /** A browser takes the digest after it has made all line ends alike. */
  private static String resource(String name) {
    try {
      return Resources.toString(Resources.getResource(HtmlReport.class, name), UTF_8)
          .replace("\r\n", "\n");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
