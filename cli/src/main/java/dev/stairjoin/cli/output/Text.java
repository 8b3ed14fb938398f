package dev.stairjoin.cli.output;

import java.math.BigDecimal;
import java.math.MathContext;
import org.jline.utils.WCWidth;

/** Text for people to read on a terminal. */
public final class Text {
  private static final MathContext DIGITS = new MathContext(15);

  private Text() {}

  /** Spells out each character, other than a line feed, that a terminal would obey. */
  public static String harmless(String text) {
    StringBuilder result = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\t' || c == '\r') {
        result.append(c == '\t' ? "\\t" : "\\r");
      } else if (c != '\n' && (Character.isISOControl(c) || reordersText(c))) {
        result.append(String.format("\\u%04X", (int) c));
      } else {
        result.append(c);
      }
    }
    return result.toString();
  }

  private static boolean reordersText(char c) {
    return (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  }

  /** Returns how many cells of a terminal a harmless line takes. */
  static int width(String line) {
    int width = 0;
    for (int i = 0; i < line.length(); ) {
      int c = line.codePointAt(i);
      width += c < 0x300 ? 1 : Math.max(0, WCWidth.wcwidth(c));
      i += Character.charCount(c);
    }
    return width;
  }

  /** Rounds to 15 significant digits, which hides the noise of binary arithmetic. */
  static String rounded(double value) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal digits = new BigDecimal(value, DIGITS).stripTrailingZeros();
    int exponent = digits.precision() - digits.scale() - 1;
    return exponent >= -6 && exponent < 15
        ? digits.toPlainString()
        : digits.movePointLeft(exponent).toPlainString() + "e" + exponent;
  }
}
