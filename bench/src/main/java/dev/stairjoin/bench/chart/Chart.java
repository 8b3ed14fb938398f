package dev.stairjoin.bench.chart;

import com.google.common.xml.XmlEscapers;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** A line chart of counts, with both axes logarithmic, as SVG. */
final class Chart {
  private static final int LEFT = 96;
  private static final int RIGHT = 560;
  private static final int TOP = 48;
  private static final int BOTTOM = 340;

  /** Colours that colour-blind readers can tell apart. Dashes show lines that coincide. */
  private static final List<String> COLOURS = List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7");

  private static final List<String> DASHES = List.of("none", "8 5", "2 4", "12 4 2 4");

  private final String title;
  private final String xTitle;
  private final String yTitle;
  private final Map<String, List<Point>> series = new LinkedHashMap<>();

  private record Point(double x, double y) {}

  /** Maps the powers of ten from {@code low} to {@code high} onto pixels. */
  private record Axis(int low, int high, int from, int to) {
    long pixel(double value) {
      return Math.round(from + (to - from) * (Math.log10(value) - low) / (high - low));
    }
  }

  Chart(String title, String xTitle, String yTitle) {
    this.title = title;
    this.xTitle = xTitle;
    this.yTitle = yTitle;
  }

  void add(String name, long x, long y) {
    series
        .computeIfAbsent(name, unused -> new ArrayList<>())
        .add(new Point((double) x, (double) Math.max(1, y)));
  }

  String svg() {
    Axis x = axis(Point::x, LEFT, RIGHT);
    Axis y = axis(Point::y, BOTTOM, TOP);
    List<String> parts = new ArrayList<>();
    parts.add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='400' viewBox='0 0 720 400' font-family='sans-serif' font-size='12' fill='#222'>");
    parts.add("<rect width='720' height='400' fill='#fff'/>");
    parts.add(text(LEFT, 26, "font-size='14' font-weight='bold'", title));
    parts.add(text((LEFT + RIGHT) / 2, 385, "text-anchor='middle'", xTitle));
    parts.add(
        text(-(TOP + BOTTOM) / 2, 20, "text-anchor='middle' transform='rotate(-90)'", yTitle));
    for (int power = x.low; power <= x.high; power++) {
      double tick = Math.pow(10, power);
      parts.add("<path d='M%s %sV%s' stroke='#ddd'/>".formatted(x.pixel(tick), TOP, BOTTOM));
      parts.add(text(x.pixel(tick), BOTTOM + 20, "text-anchor='middle'", number(tick)));
    }
    for (int power = y.low; power <= y.high; power++) {
      double tick = Math.pow(10, power);
      parts.add("<path d='M%s %sH%s' stroke='#ddd'/>".formatted(LEFT, y.pixel(tick), RIGHT));
      parts.add(text(LEFT - 8, y.pixel(tick) + 4, "text-anchor='end'", number(tick)));
    }
    parts.add(text(RIGHT + 20, TOP + 10, "font-weight='bold'", "Confidences"));
    int index = 0;
    for (Map.Entry<String, List<Point>> line : series.entrySet()) {
      String colour = COLOURS.get(index);
      StringBuilder path = new StringBuilder();
      for (Point point : line.getValue()) {
        path.append(path.isEmpty() ? 'M' : 'L')
            .append(x.pixel(point.x))
            .append(' ')
            .append(y.pixel(point.y));
        parts.add(
            "<circle cx='%s' cy='%s' r='3' fill='%s'/>"
                .formatted(x.pixel(point.x), y.pixel(point.y), colour));
      }
      int legend = TOP + 30 + 22 * index;
      parts.add(
          "<path d='%sM%s %sh30' fill='none' stroke='%s' stroke-width='2' stroke-dasharray='%s'/>"
              .formatted(path, RIGHT + 20, legend, colour, DASHES.get(index++)));
      parts.add(text(RIGHT + 58, legend + 4, "text-anchor='start'", line.getKey()));
    }
    return String.join("\n", parts) + "\n</svg>\n";
  }

  private Axis axis(ToDoubleFunction<Point> coordinate, int from, int to) {
    DoubleSummaryStatistics values =
        series.values().stream().flatMap(List::stream).mapToDouble(coordinate).summaryStatistics();
    int low = (int) Math.floor(Math.log10(values.getMin()));
    int high = (int) Math.ceil(Math.log10(values.getMax()));
    return new Axis(low, Math.max(high, low + 1), from, to);
  }

  private static String text(long x, long y, String attributes, String content) {
    return "<text x='%s' y='%s' %s>%s</text>"
        .formatted(x, y, attributes, XmlEscapers.xmlContentEscaper().escape(content));
  }

  private static String number(double value) {
    return String.format(Locale.ROOT, "%,.0f", value);
  }
}
