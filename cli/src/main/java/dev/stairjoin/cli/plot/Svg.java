package dev.stairjoin.cli.plot;

import com.google.common.xml.XmlEscapers;
import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;

/** An SVG document that is being written. */
final class Svg {
  private final StringBuilder text = new StringBuilder();

  /** Adds a line of markup. Whatever a user wrote must go through {@link #text} instead. */
  @FormatMethod
  void add(String format, Object... arguments) {
    text.append(String.format(Locale.ROOT, format, arguments)).append('\n');
  }

  void text(double x, double y, String attributes, String content) {
    add(
        "<text x=\"%.1f\" y=\"%.1f\" %s>%s</text>",
        x, y, attributes, XmlEscapers.xmlContentEscaper().escape(content));
  }

  void rectangle(double x, double y, double width, double height, String attributes) {
    add(
        "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" %s/>",
        x, y, width, height, attributes);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
