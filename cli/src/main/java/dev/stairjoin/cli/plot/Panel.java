package dev.stairjoin.cli.plot;

import dev.stairjoin.core.join.Stair;
import java.util.List;
import java.util.Locale;

/** A square that shows the first {@code rows} by {@code columns} cells of the cross product. */
record Panel(Svg svg, int left, int top, int side, long rows, long columns) {
  static final String UNREAD = "fill=\"#f3f4f6\" stroke=\"#9ca3af\"";
  static final String EXPLORED = "fill=\"#dbeafe\" stroke=\"#3b82f6\" stroke-width=\".7\"";
  static final String STAIR = "fill=\"#fbbf24\" fill-opacity=\".55\" stroke=\"#b45309\"";
  static final String RESULT = "stroke=\"#be123c\" stroke-linecap=\"round\" stroke-width=\"4.5\"";

  /** More outlines than this would be a blur, and make the file large. */
  private static final int MOST_OUTLINES = 200;

  private static final int LONGEST_NAME = 24;

  void frame(String title, String rowName, String columnName) {
    svg.text(left, top - 30, "font-weight=\"bold\"", title);
    svg.rectangle(left, top, side, side, UNREAD);
    svg.text(left, top - 7, "", shorten(columnName) + ", best first");
    svg.text(left + side, top - 7, "text-anchor=\"end\"", count(columns));
    String turned = "transform=\"rotate(-90 %s %s)\"".formatted(left, top);
    svg.text(left, top - 7, turned + " text-anchor=\"end\"", shorten(rowName) + ", best first");
    svg.text(left - side, top - 7, turned, count(rows));
  }

  /** Later rounds contain earlier ones, so they go underneath. */
  void explored(List<Stair.Area> areas) {
    if (areas.size() > MOST_OUTLINES) {
      outline(areas);
      return;
    }
    for (int i = areas.size() - 1; i >= 0; i--) {
      Stair.Area area = areas.get(i);
      double width = x(area.endColumn()) - x(area.column());
      double height = y(area.endRow()) - y(area.row());
      svg.rectangle(
          x(area.column()), y(area.row()), Math.max(1, width), Math.max(1, height), EXPLORED);
    }
  }

  void stair(List<Stair.Cell> edge) {
    StringBuilder path = new StringBuilder();
    for (Stair.Cell step : edge) {
      path.append(String.format(Locale.ROOT, "V%.1fH%.1f", y(step.row()), x(step.column())));
    }
    svg.add("<path d=\"M%d %d%sZ\" %s/>", left, top, path, STAIR);
  }

  void results(List<Stair.Cell> results) {
    StringBuilder path = new StringBuilder();
    results.stream()
        .map(r -> "M" + Math.round(x(r.column() + 0.5)) + " " + Math.round(y(r.row() + 0.5)) + "h0")
        .distinct()
        .forEach(path::append);
    svg.add("<path d=\"%s\" %s/>", path, RESULT);
  }

  double x(double column) {
    return left + side * column / Math.max(1, columns);
  }

  double y(double row) {
    return top + side * row / Math.max(1, rows);
  }

  static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Draws the areas as one shape, by how far they reach on each line of pixels. */
  private void outline(List<Stair.Area> areas) {
    double[] reach = new double[side + 1];
    for (Stair.Area area : areas) {
      for (int line = (int) y(area.row()); line < y(area.endRow()); line++) {
        reach[line - top] = Math.max(reach[line - top], x(area.endColumn()) - left);
      }
    }
    StringBuilder path = new StringBuilder();
    for (int line = 0; line <= side; line++) {
      if (line == 0 || reach[line] != reach[line - 1]) {
        path.append(String.format(Locale.ROOT, "V%dH%.1f", top + line, left + reach[line]));
      }
    }
    svg.add("<path d=\"M%d %d%sZ\" %s/>", left, top, path, EXPLORED);
  }

  private static String shorten(String name) {
    return name.codePointCount(0, name.length()) <= LONGEST_NAME
        ? name
        : name.substring(0, name.offsetByCodePoints(0, LONGEST_NAME - 1)) + "…";
  }
}
